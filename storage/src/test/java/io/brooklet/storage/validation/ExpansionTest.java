package io.brooklet.storage.validation;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.storage.Batches;
import io.brooklet.storage.Checksums;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.WireWriter;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TimestampType;
import io.brooklet.wire.compression.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Small batches that would take much memory, or much stack, to read. */
class ExpansionTest {
    private static final int MB = 1 << 20;
    private static final int LENGTH_POSITION = 8;
    private static final LogConfig CONFIG = Batches.config(
            new LogConfig.Rolling(100 * MB, 1, 0, MB, 200),
            new LogConfig.Validation(
                    MB, Integer.MAX_VALUE, false, TimestampType.CREATE_TIME, Long.MAX_VALUE, Long.MAX_VALUE, null));

    @ParameterizedTest
    @CsvSource({"3, NONE", "50000, INVALID_RECORD"})
    void onlyAFewEmptyGzipMembersMayFollowOneAnother(int members, ErrorCode expected) throws IOException {
        RecordBatch sound = Batches.at(Compression.GZIP, 1).build();
        var empty = new ByteArrayOutputStream();
        Compression.GZIP.atDefaultLevel().compress(empty).close();
        var payload = new WireWriter();
        for (int i = 0; i < members; i++) {
            payload.raw(ByteBuffer.wrap(empty.toByteArray()));
        }
        payload.raw(sound.payload());

        assertThat(errorOf(withPayload(sound, payload.written()))).isEqualTo(expected);
    }

    @Test
    void aLargeSnappyBlockIsLeftToAThreadThatCanAffordItAndIsCheckedThere() {
        var payload = new WireWriter();
        payload.unsignedVarint(20 * MB);
        payload.raw(ByteBuffer.allocate(MB - 100));
        ByteBuffer batch = withPayload(Batches.at(Compression.SNAPPY, 1).build(), payload.written());

        assertThat(new BatchValidator(CONFIG, 0, MB).validate(batch)).isInstanceOf(ValidationResult.TooCostly.class);
        assertThat(new BatchValidator(CONFIG, 0, BatchValidator.UNLIMITED).validate(batch))
                .isInstanceOfSatisfying(
                        ValidationResult.Refused.class,
                        refused -> assertThat(refused.failure().message()).contains("does not hold"));
    }

    @ParameterizedTest
    @CsvSource({"65536, NONE", "65537, INVALID_RECORD"})
    void aRecordMayHaveOnlySoManyHeaders(int headers, ErrorCode expected) {
        var builder = new BatchBuilder(0, Compression.GZIP.atDefaultLevel());
        builder.add(
                new LogRecord(0, 1, null, null, Collections.nCopies(headers, new LogRecord.Header("", Bytes.EMPTY))));

        assertThat(errorOf(builder.build().bytes())).isEqualTo(expected);
    }

    private static ByteBuffer withPayload(RecordBatch batch, ByteBuffer payload) {
        ByteBuffer bytes = ByteBuffer.allocate(RecordBatch.HEADER_BYTES + payload.remaining())
                .put(batch.bytes().limit(RecordBatch.HEADER_BYTES))
                .put(payload)
                .flip();
        Checksums.repairEntries(bytes.putInt(LENGTH_POSITION, bytes.limit() - RecordBatch.PREFIX_BYTES));
        return bytes;
    }

    private static ErrorCode errorOf(ByteBuffer batch) {
        return new BatchValidator(CONFIG, 0, BatchValidator.UNLIMITED).validate(batch)
                        instanceof ValidationResult.Refused refused
                ? refused.failure().code()
                : ErrorCode.NONE;
    }
}
