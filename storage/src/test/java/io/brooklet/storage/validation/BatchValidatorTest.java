package io.brooklet.storage.validation;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.storage.Batches;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.validation.ValidationResult.Accepted;
import io.brooklet.storage.validation.ValidationResult.Refused;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TimestampType;
import io.brooklet.wire.compression.Compression;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BatchValidatorTest {
    private static final long NOW_MS = 50_000;
    private static final LogConfig.Validation PLAIN = Batches.validation(false, TimestampType.CREATE_TIME, null);

    @ParameterizedTest
    @EnumSource
    void aGoodBatchIsStoredFromTheBufferThatItCameIn(Compression codec) {
        ByteBuffer sent = Batches.at(codec, 5, 9, 7).build().bytes();

        accepted(PLAIN, sent).place(42, 0);

        assertThat(sent.getLong(0)).isEqualTo(42);
    }

    @Test
    void theLargestTimestampComesFromTheRecords() {
        RecordBatch sent = Batches.at(Compression.GZIP, 5, 9, 7).build();
        sent.stamp(TimestampType.CREATE_TIME, RecordBatch.NO_TIMESTAMP);

        RecordBatch stored = accepted(PLAIN, sent.bytes());

        assertThat(stored.maxTimestampMs()).isEqualTo(9);
        assertThat(stored.isChecksumValid()).isTrue();
    }

    @Test
    void aTopicsCodecReplacesTheProducersAndKeepsItsRecords() {
        RecordBatch sent =
                Batches.at(Compression.SNAPPY, 5, 9).producer(3, (short) 1, 8).build();

        RecordBatch stored =
                accepted(Batches.validation(false, TimestampType.CREATE_TIME, Compression.ZSTD), sent.bytes());

        assertThat(stored.compression()).isEqualTo(Compression.ZSTD);
        assertThat(stored.records()).isEqualTo(sent.records());
        assertThat(stored.lastSequence()).isEqualTo(9);
    }

    @Test
    void recordsThatAreNumberedWronglyAreRenumbered() {
        var builder = new BatchBuilder(0, Compression.GZIP.atDefaultLevel());
        Stream.of(2, 0, 0).forEach(offset -> builder.add(Batches.record(offset, 1, "k", "v")));

        assertThat(accepted(PLAIN, builder.build().bytes()).records())
                .extracting(LogRecord::offset)
                .containsExactly(0L, 1L, 2L);
    }

    @Test
    void badRecordsAreNamedByTheirIndex() {
        var builder = new BatchBuilder(0, Compression.NONE.atDefaultLevel());
        builder.add(Batches.record(0, NOW_MS + 1_000, "k", "v"));
        builder.add(Batches.record(1, NOW_MS, null, "v"));
        builder.add(Batches.record(2, NOW_MS + 1_001, "k", "v"));

        var refused = (Refused) validate(
                Batches.validation(true, TimestampType.CREATE_TIME, null),
                builder.build().bytes(),
                0);

        assertThat(refused.failure().code()).isEqualTo(ErrorCode.INVALID_TIMESTAMP);
        assertThat(refused.faults())
                .extracting(ValidationResult.RecordFault::index)
                .containsExactly(1, 2);
    }

    @Test
    void decompressionStopsAtTheBudgetAndAtTheRecordLimit() {
        assertThat(validate(PLAIN, compressedZeros(90_000), 1_000)).isInstanceOf(ValidationResult.TooCostly.class);
        assertThat(validate(PLAIN, compressedZeros(90_000), BatchValidator.UNLIMITED))
                .isInstanceOf(Accepted.class);
        assertThat(refusal(PLAIN, compressedZeros(110_000))).isEqualTo(ErrorCode.INVALID_RECORD);
    }

    @Test
    void aBatchOfSmallRecordsThatExpandsWithoutEndIsTooLarge() {
        var builder = new BatchBuilder(0, Compression.ZSTD.atDefaultLevel());
        IntStream.range(0, 400).forEach(offset -> builder.add(Batches.record(offset, 1, "k", "0".repeat(90_000))));
        RecordBatch bomb = builder.build();

        assertThat(bomb.sizeBytes()).isLessThan(PLAIN.maxBatchBytes());
        assertThat(refusal(PLAIN, bomb.bytes())).isEqualTo(ErrorCode.MESSAGE_TOO_LARGE);
    }

    @Test
    void aBatchThatOutgrowsTheLimitWhenRewrittenIsTooLarge() {
        var uncompressed = Batches.validation(false, TimestampType.CREATE_TIME, Compression.NONE);

        assertThat(refusal(uncompressed, compressedZeros(90_000))).isEqualTo(ErrorCode.MESSAGE_TOO_LARGE);
    }

    @Test
    void noPrefixOfABatchAndNoFlippedBitIsAccepted() {
        ByteBuffer whole = Batches.at(5, 9).bytes();
        for (int position = 0; position < whole.limit(); position++) {
            ByteBuffer flipped =
                    ByteBuffer.allocate(whole.limit()).put(whole.duplicate()).flip();
            flipped.put(position, (byte) (whole.get(position) ^ 4));
            boolean inLeaderEpoch = position >= RecordBatch.PREFIX_BYTES && position < RecordBatch.MAGIC_POSITION;

            assertThat(validate(PLAIN, whole.slice(0, position), 0)).isInstanceOf(Refused.class);
            assertThat(validate(PLAIN, flipped, 0)).isInstanceOf(inLeaderEpoch ? Accepted.class : Refused.class);
        }
    }

    private static ByteBuffer compressedZeros(int count) {
        var builder = new BatchBuilder(0, Compression.ZSTD.atDefaultLevel());
        builder.add(Batches.record(0, 1, "k", "0".repeat(count)));
        return builder.build().bytes();
    }

    private static RecordBatch accepted(LogConfig.Validation rules, ByteBuffer bytes) {
        return ((Accepted) validate(rules, bytes, BatchValidator.UNLIMITED)).batch();
    }

    private static ErrorCode refusal(LogConfig.Validation rules, ByteBuffer bytes) {
        return ((Refused) validate(rules, bytes, BatchValidator.UNLIMITED))
                .failure()
                .code();
    }

    private static ValidationResult validate(LogConfig.Validation rules, ByteBuffer bytes, long budgetBytes) {
        LogConfig config = Batches.config(Batches.config(1 << 20, 1).rolling(), rules);
        return new BatchValidator(config, NOW_MS, budgetBytes).validate(bytes);
    }
}
