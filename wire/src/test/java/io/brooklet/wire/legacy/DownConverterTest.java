package io.brooklet.wire.legacy;

import static io.brooklet.wire.legacy.LegacyMessage.V0;
import static io.brooklet.wire.legacy.LegacyMessage.V1;
import static org.apache.kafka.common.record.TimestampType.CREATE_TIME;
import static org.apache.kafka.common.record.TimestampType.LOG_APPEND_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.compression.Compression;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.ControlRecordType;
import org.apache.kafka.common.record.internal.EndTransactionMarker;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class DownConverterTest {

    @ParameterizedTest
    @MethodSource("io.brooklet.wire.legacy.OldFormats#all")
    void kafkaReadsTheSameAsFromItsOwnMessages(byte magic, CompressionType codec) {
        for (var type : List.of(CREATE_TIME, LOG_APPEND_TIME)) {
            var converter = new DownConverter(magic, 101, 10_000);

            converter.add(new RecordBatch(OldFormats.written(RecordBatch.MAGIC, codec, type, 100, 101, 104, 105)));

            assertThat(OldFormats.read(converter.messageSet()))
                    .isEqualTo(OldFormats.read(OldFormats.written(magic, codec, type, 101, 104, 105)));
            assertThat(MemoryRecords.readableRecords(converter.messageSet()).batches())
                    .allMatch(batch -> batch.magic() == magic && batch.compressionType() == codec)
                    .allMatch(batch -> magic == V0 || batch.timestampType() == type);
        }
    }

    @Test
    void anLz4HeaderHasTheOldChecksumOnlyInV0() {
        for (byte magic : new byte[] {V0, V1}) {
            var converter = new DownConverter(magic, 0, 10_000);
            converter.add(batch(CompressionType.LZ4, 0));
            ByteBuffer kafkas = OldFormats.written(magic, CompressionType.LZ4, CREATE_TIME, 0);

            assertThat(new LegacyMessage(converter.messageSet()).value().slice(0, 7))
                    .isEqualTo(new LegacyMessage(kafkas).value().slice(0, 7));
        }
    }

    @Test
    void markersEmptyBatchesAndRecordsBeforeTheOffsetArePassedOver() {
        var converter = new DownConverter(V1, 2, 0);
        var shortened = BatchBuilder.replacing(batch(CompressionType.GZIP, 0, 4), Compression.GZIP.atDefaultLevel());
        shortened.add(new LogRecord(1, 0, null, null, List.of()));
        var empty = BatchBuilder.replacing(batch(CompressionType.NONE, 5, 6), Compression.NONE.atDefaultLevel());
        var marker = MemoryRecords.withEndTransactionMarker(
                7, 0, 0, 1, (short) 0, new EndTransactionMarker(ControlRecordType.COMMIT, 0));

        assertThat(List.of(shortened.build(), empty.build(), new RecordBatch(marker.buffer())))
                .allMatch(converter::add);

        assertThat(converter.isEmpty()).isTrue();
        assertThat(converter.nextOffset()).isEqualTo(8);
    }

    @Test
    void onlyTheFirstBatchMayPassTheLimit() {
        var tiny = new DownConverter(V1, 0, 1);
        var small = new DownConverter(V1, 0, 130);

        assertThat(tiny.add(batch(CompressionType.NONE, 0, 1))).isFalse();
        assertThat(small.add(batch(CompressionType.NONE, 0, 1))).isTrue();
        assertThat(small.add(batch(CompressionType.NONE, 2, 3))).isFalse();

        assertThat(offsets(tiny)).containsExactly(0L, 1L);
        assertThat(offsets(small)).containsExactly(0L, 1L);
    }

    @Test
    void zstdEndsTheSetAndIsAnErrorOnlyIfItComesFirst() {
        var behind = new DownConverter(V1, 0, 10_000);
        var first = new DownConverter(V1, 1, 10_000);
        behind.add(batch(CompressionType.NONE, 0));

        assertThat(behind.add(batch(CompressionType.ZSTD, 1))).isFalse();
        assertThat(first.add(batch(CompressionType.ZSTD, 1))).isFalse();

        assertThat(behind.error()).isEqualTo(ErrorCode.NONE);
        assertThat(first.error()).isEqualTo(ErrorCode.UNSUPPORTED_COMPRESSION_TYPE);
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "LZ4"})
    void aBatchThatGrowsTooLargeIsServedInBoundedParts(Compression codec) {
        int count = 200_000;
        var builder = new BatchBuilder(0, codec.atDefaultLevel());
        for (int offset = 0; offset < count; offset++) {
            builder.add(new LogRecord(offset, 0, null, null, List.of()));
        }
        RecordBatch batch = builder.build();

        for (long next = 0; next < count; ) {
            var converter = new DownConverter(V1, next, 1);
            converter.add(batch);
            List<Long> offsets = offsets(converter);
            assertThat(converter.messageSet().remaining()).isLessThan(1_200_000);
            assertThat(offsets.get(0)).isEqualTo(next);
            next += offsets.size();
        }
    }

    @Test
    void aRecordThatExpandsTooFarIsAnError() {
        var builder = new BatchBuilder(0, Compression.LZ4.atDefaultLevel());
        Bytes value = Bytes.copyOf(ByteBuffer.allocate(DownConverter.MAX_EXPANDED_BYTES));
        builder.add(new LogRecord(0, 0, null, value, List.of()));
        var converter = new DownConverter(V1, 0, 1);

        assertThat(converter.add(builder.build())).isFalse();
        assertThat(converter.error()).isEqualTo(ErrorCode.MESSAGE_TOO_LARGE);
    }

    private static RecordBatch batch(CompressionType codec, long... offsets) {
        return new RecordBatch(OldFormats.written(RecordBatch.MAGIC, codec, CREATE_TIME, offsets));
    }

    private static List<Long> offsets(DownConverter converter) {
        return OldFormats.read(converter.messageSet()).stream()
                .map(LogRecord::offset)
                .toList();
    }
}
