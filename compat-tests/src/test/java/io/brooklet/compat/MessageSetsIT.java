package io.brooklet.compat;

import static io.brooklet.compat.fixture.Batches.T0;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.OldPartition;
import io.brooklet.compat.harness.BrokerKind;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Produce 0 to 2 and Fetch 0 to 3, which carry message formats V0 and V1. */
class MessageSetsIT extends LegacyScenario {
    private static final List<CompressionType> CODECS =
            List.of(CompressionType.NONE, CompressionType.GZIP, CompressionType.SNAPPY, CompressionType.LZ4);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aMessageSetIsStoredAsOneBatchWithItsCodec(int version) {
        var partition = newOldPartition();

        for (CompressionType codec : CODECS) {
            assertThat(partition.produce(version, messages(version / 2, codec, "a", "b")))
                    .isEqualTo(new OldPartition.Produced(Errors.NONE, 2L * CODECS.indexOf(codec), -1));
        }

        List<RecordBatch> stored = stored(partition);
        assertThat(stored).extracting(RecordBatch::compressionType).isEqualTo(CODECS);
        assertThat(stored).allMatch(batch -> batch.magic() == 2 && batch.maxTimestamp() == (version == 2 ? T0 : -1));
        assertThat(String.join("", Batches.values(stored))).isEqualTo("abababab");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void batchesAreConvertedDownWithTheirCodecsAndOffsets(int version) {
        var partition = newOldPartition();
        CODECS.forEach(codec -> append(partition, Batches.of(codec, "a", "b")));

        for (CompressionType codec : CODECS) {
            long offset = 2L * CODECS.indexOf(codec) + 1;
            var reply = partition.fetch(version, offset);

            assertThat(reply.highWatermark()).isEqualTo(8);
            assertThat(reply.messages().get(0).compressionType()).isEqualTo(codec);
            assertThat(reply.messages()).allMatch(message -> message.magic() == version / 2);
            assertThat(reply.records()).extracting(Record::offset).contains(offset);
            assertThat(reply.records()).allMatch(record -> record.timestamp() == (version >= 2 ? T0 : -1));
            assertThat(reply.values()).contains("b");
        }
    }

    @Test
    void theAppendTimeReachesProducersAndConsumers() {
        var partition = newOldPartition(Map.of("message.timestamp.type", "LogAppendTime"));

        long appendTimeMs = partition
                .produce(2, messages(1, CompressionType.GZIP, "a", "b"))
                .appendTimeMs();

        assertThat(appendTimeMs).isGreaterThan(T0);
        assertThat(partition.fetch(2, 0).records())
                .hasSize(2)
                .allMatch(record ->
                        record.timestamp() == appendTimeMs && record.hasTimestampType(TimestampType.LOG_APPEND_TIME));
    }

    @Test
    void aBadMessageSetIsRefusedWhole() {
        var partition = newOldPartition(Map.of("max.message.bytes", "1000", "message.timestamp.after.max.ms", "1000"));
        ByteBuffer changed = messages(1, CompressionType.NONE, "a", "b").buffer();
        changed.put(changed.limit() - 1, (byte) 'c');
        var future = new SimpleRecord(T0 + 86_400_000, Batches.bytes("a"));

        assertThat(partition.produce(2, MemoryRecords.readableRecords(changed)).error())
                .isEqualTo(Errors.CORRUPT_MESSAGE);
        assertThat(partition
                        .produce(0, messages(0, CompressionType.NONE, "x".repeat(1000)))
                        .error())
                .isEqualTo(Errors.MESSAGE_TOO_LARGE);
        assertThat(partition
                        .produce(2, MemoryRecords.withRecords((byte) 1, Compression.NONE, future))
                        .error())
                .isEqualTo(Errors.INVALID_TIMESTAMP);
        assertThat(stored(partition)).isEmpty();
    }

    @Test
    void aCompactedTopicRefusesAMessageWithNoKey() {
        var partition = newOldPartition(Map.of("cleanup.policy", "compact"));

        assertThat(partition.produce(1, messages(0, CompressionType.GZIP, "a")).error())
                .isEqualTo(Errors.INVALID_RECORD);
    }

    @Test
    void zstdCannotBeConvertedDown() {
        var partition = newOldPartition();
        append(partition, Batches.of(CompressionType.ZSTD, "a"));

        assertThat(partition.fetch(3, 0).error()).isEqualTo(Errors.UNSUPPORTED_COMPRESSION_TYPE);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aFirstBatchAboveTheLimitIsSentWhole(int version) {
        var partition = newOldPartition();
        append(partition, Batches.withValueOf(5_000));
        append(partition, Batches.of("b"));

        partition.sendFetch(version, 0, 0, 100);

        boolean onlyAFragment = kind == BrokerKind.KAFKA && version < 3;
        assertThat(partition.receiveFetch(version).values()).hasSize(onlyAFragment ? 0 : 1);
    }

    @Test
    void aParkedFetchIsWokenAndKeepsItsPlaceInTheOrder() {
        var partition = newOldPartition();
        partition.sendFetch(1, 0, 20_000, 1 << 20);
        partition.sendFetch(1, 99, 0, 1 << 20);

        append(partition, Batches.of("a"));

        assertThat(partition.receiveFetch(1).values()).containsExactly("a");
        assertThat(partition.receiveFetch(1).error()).isEqualTo(Errors.OFFSET_OUT_OF_RANGE);
    }

    private static MemoryRecords messages(int magic, CompressionType codec, String... values) {
        return MemoryRecords.withRecords((byte) magic, Compression.of(codec).build(), Batches.records(values));
    }
}
