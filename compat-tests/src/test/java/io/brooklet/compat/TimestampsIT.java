package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.BatchEditor;
import io.brooklet.compat.fixture.Batches;
import java.util.Map;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TimestampsIT extends Scenario {
    private static final long HOUR_MS = 3_600_000;

    /** sarama left this field at -1 for years. */
    @ParameterizedTest
    @EnumSource(CompressionType.class)
    void theMaxTimestampIsRecomputedFromTheRecords(CompressionType codec) {
        var partition = newPartition();

        partition.append(
                new BatchEditor(Batches.at(codec, 10, 30, 20)).maxTimestamp(-1).sealed());
        partition.append(new BatchEditor(Batches.at(codec, 40))
                .maxTimestamp(Batches.T0 + 999)
                .sealed());

        assertThat(partition.batches())
                .extracting(RecordBatch::maxTimestamp, RecordBatch::compressionType)
                .containsExactly(tuple(Batches.T0 + 30, codec), tuple(Batches.T0 + 40, codec));
        assertThat(partition.listOffset(Batches.T0 + 25).offset()).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "LZ4"})
    void logAppendTimeReplacesTheProducersTimestamps(CompressionType codec) {
        var partition = newPartition(Map.of("message.timestamp.type", "LogAppendTime"));
        long beforeMs = System.currentTimeMillis();

        long appendMs = partition.produce(Batches.at(codec, 1, 2)).logAppendTimeMs();

        assertThat(appendMs).isBetween(beforeMs, System.currentTimeMillis());
        RecordBatch stored = partition.batches().get(0);
        assertThat(stored.timestampType()).isEqualTo(TimestampType.LOG_APPEND_TIME);
        assertThat(stored.compressionType()).isEqualTo(codec);
        assertThat(stored).extracting(record -> record.timestamp()).containsExactly(appendMs, appendMs);
        var found = partition.listOffset(beforeMs);
        assertThat(tuple(found.offset(), found.timestamp())).isEqualTo(tuple(0L, appendMs));
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "GZIP"})
    void aCreateTimeOutsideTheTopicsBoundsIsRefused(CompressionType codec) {
        var partition = newPartition(Map.of(
                "message.timestamp.before.max.ms",
                Long.toString(5 * HOUR_MS),
                "message.timestamp.after.max.ms",
                Long.toString(5 * HOUR_MS)));

        var tooOld = partition.produce(Batches.at(codec, 0, -6 * HOUR_MS));

        assertError(tooOld.errorCode(), Errors.INVALID_TIMESTAMP);
        assertThat(tooOld.recordErrors())
                .extracting(error -> error.batchIndex())
                .containsExactly(1);
        assertError(partition.produce(Batches.at(codec, 7 * HOUR_MS)).errorCode(), Errors.INVALID_TIMESTAMP);
        assertThat(partition.append(Batches.at(codec, -3 * HOUR_MS, 3 * HOUR_MS)))
                .isZero();
    }

    @Test
    void byDefaultATimestampMayBeAtMostAnHourAhead() {
        var partition = newPartition();

        assertError(
                partition.produce(Batches.at(CompressionType.NONE, 3 * HOUR_MS)).errorCode(), Errors.INVALID_TIMESTAMP);
        assertThat(partition.append(Batches.at(CompressionType.NONE, HOUR_MS))).isZero();
    }

    @Test
    void aRecordWithoutATimestampIsExemptFromTheBounds() {
        var partition = newPartition(Map.of("message.timestamp.before.max.ms", "1000"));

        partition.append(MemoryRecords.withRecords(
                Compression.NONE, new SimpleRecord(RecordBatch.NO_TIMESTAMP, Batches.bytes("a"))));

        assertThat(partition.batches()).extracting(RecordBatch::maxTimestamp).containsExactly(RecordBatch.NO_TIMESTAMP);
    }
}
