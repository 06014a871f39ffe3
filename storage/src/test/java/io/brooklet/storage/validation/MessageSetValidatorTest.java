package io.brooklet.storage.validation;

import static io.brooklet.wire.batch.TimestampType.CREATE_TIME;
import static io.brooklet.wire.batch.TimestampType.LOG_APPEND_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.storage.Batches;
import io.brooklet.storage.MessageSets;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.compression.Compression;
import java.nio.ByteBuffer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessageSetValidatorTest {
    private static final long NOW_MS = 5_000;
    private static final LogConfig.Validation USUAL = Batches.validation(false, CREATE_TIME, null);

    @ParameterizedTest
    @CsvSource({"0,none", "0,gzip", "0,snappy", "0,lz4", "1,none", "1,gzip", "1,snappy", "1,lz4"})
    void aSetBecomesOneBatchWithItsCodec(int magic, String codec) {
        ByteBuffer sent = MessageSets.of(magic, codec, 0, 1, 2);

        RecordBatch batch = accepted(USUAL, sent);

        assertThat(batch.compression()).hasToString(codec);
        assertThat(batch.maxTimestampMs()).isEqualTo(magic == 0 ? -1 : 1_002);
        assertThat(MessageSets.read(batch.bytes())).isEqualTo(MessageSets.read(sent));
    }

    @Test
    void theProducersOffsetsAreIgnored() {
        ByteBuffer sent = MessageSets.join(
                MessageSets.of(0, "gzip", 7, 9), MessageSets.of(1, "none", 0), MessageSets.of(1, "gzip", 0));

        assertThat(accepted(USUAL, sent).records())
                .extracting(LogRecord::offset)
                .containsExactly(0L, 1L, 2L, 3L);
    }

    @Test
    void theTopicsCodecAndTimestampTypeApply() {
        RecordBatch batch =
                accepted(Batches.validation(false, LOG_APPEND_TIME, Compression.ZSTD), MessageSets.of(0, "gzip", 0));

        assertThat(batch.compression()).isEqualTo(Compression.ZSTD);
        assertThat(batch.records()).extracting(LogRecord::timestampMs).containsExactly(NOW_MS);
    }

    @Test
    void theRulesForBatchesApply() {
        assertThat(refusal(Batches.validation(true, CREATE_TIME, null), MessageSets.of(1, "gzip", 0)))
                .isEqualTo(ErrorCode.INVALID_RECORD);
        assertThat(refusal(USUAL, MessageSets.of(1, "none", 60_000))).isEqualTo(ErrorCode.INVALID_TIMESTAMP);
        assertThat(refusal(USUAL, MessageSets.appendedAt(NOW_MS, "gzip", 0))).isEqualTo(ErrorCode.INVALID_TIMESTAMP);
        assertThat(refusal(
                        USUAL,
                        MessageSets.of(0, "none", LongStream.range(0, 5_000).toArray())))
                .isEqualTo(ErrorCode.MESSAGE_TOO_LARGE);
    }

    @Test
    void damageAnywhereRefusesTheWholeSet() {
        ByteBuffer sent = MessageSets.of(1, "none", 0, 1);

        assertThat(refusal(USUAL, sent.slice(0, sent.limit() - 1))).isEqualTo(ErrorCode.CORRUPT_MESSAGE);
        assertThat(refusal(USUAL, MessageSets.join(sent, MessageSets.of(2, "none", 0))))
                .isEqualTo(ErrorCode.CORRUPT_MESSAGE);
        assertThat(refusal(USUAL, sent.put(sent.limit() - 1, (byte) 0))).isEqualTo(ErrorCode.CORRUPT_MESSAGE);
    }

    @Test
    void nothingIsConvertedOnABudget() {
        assertThat(validate(USUAL, 1 << 20, MessageSets.of(0, "none", 0)))
                .isInstanceOf(ValidationResult.TooCostly.class);
    }

    private static RecordBatch accepted(LogConfig.Validation rules, ByteBuffer sent) {
        return ((ValidationResult.Accepted) validate(rules, BatchValidator.UNLIMITED, sent)).batch();
    }

    private static ErrorCode refusal(LogConfig.Validation rules, ByteBuffer sent) {
        return ((ValidationResult.Refused) validate(rules, BatchValidator.UNLIMITED, sent))
                .failure()
                .code();
    }

    private static ValidationResult validate(LogConfig.Validation rules, long budgetBytes, ByteBuffer sent) {
        LogConfig config =
                Batches.config(Batches.config(1 << 20, Long.MAX_VALUE).rolling(), rules);
        return new MessageSetValidator(new BatchValidator(config, NOW_MS, budgetBytes)).validate(sent);
    }
}
