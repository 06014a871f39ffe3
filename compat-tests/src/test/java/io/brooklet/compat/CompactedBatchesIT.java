package io.brooklet.compat;

import static io.brooklet.compat.fixture.RawConfigs.set;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.KeyedLog;
import io.brooklet.compat.harness.BrokerKind;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the cleaner leaves of a batch. */
class CompactedBatchesIT extends CleaningScenario {
    @ParameterizedTest
    @EnumSource
    void aRewrittenBatchKeepsItsCodecAndItsRecordsHeadersAndTimes(CompressionType codec) {
        var log = newCompactedLog(Map.of());
        long first = KeyedLog.TEN_HOURS_AGO;
        Header[] headers = {new RecordHeader("trace", Batches.bytes("7")), new RecordHeader("trace", null)};
        var kept = new SimpleRecord(first + 5, Batches.bytes("b"), Batches.bytes("x".repeat(100_000)), headers);
        log.partition()
                .append(MemoryRecords.withRecords(
                        Compression.of(codec).build(),
                        new SimpleRecord(first, Batches.bytes("a"), Batches.bytes("1")),
                        kept,
                        new SimpleRecord(first + 9, Batches.bytes("a"), Batches.bytes("2"))));

        log.write("a=3").roll().write("end=1").awaitOffsets(1L, 3L, 4L);

        RecordBatch batch = log.partition().batches().get(0);
        assertThat(batch.compressionType()).isEqualTo(codec);
        assertThat(batch.maxTimestamp()).isEqualTo(first + 5);
        assertThat(batch).extracting(record -> new SimpleRecord(record)).containsExactly(kept);
    }

    @Test
    void aRewrittenBatchKeepsItsRangeAndItsProducer() {
        var log = newCompactedLog(Map.of());
        long producer = newProducerId();
        log.partition().append(log.idempotent(producer, 0, "a=1", "b=1", "c=1"));

        log.write("a=2", "c=2").roll().write("end=1").awaitOffsets(1L, 3L, 4L, 5L);

        RecordBatch batch = log.partition().batches().get(0);
        assertThat(List.of(batch.baseOffset(), batch.lastOffset(), batch.producerId()))
                .containsExactly(0L, 2L, producer);
        assertThat(List.of(batch.baseSequence(), batch.lastSequence(), batch.partitionLeaderEpoch()))
                .containsExactly(0, 2, leaderEpochOf(log.partition().topic().name()));
        assertThat(batch.producerEpoch()).isZero();
        assertThat(batch).extracting(Record::sequence).containsExactly(1);
    }

    @Test
    void aRewrittenBatchKeepsItsLogAppendTime() {
        var log = newCompactedLog(Map.of("message.timestamp.type", "LogAppendTime", "segment.bytes", "1048576"));
        String value = "x".repeat(600_000);
        long appendedMs = log.write("a=1", "a=" + value).records().get(0).timestamp();

        log.write("end=" + value).awaitOffsets(1L, 2L);

        RecordBatch batch = log.partition().batches().get(0);
        assertThat(batch.timestampType()).isEqualTo(TimestampType.LOG_APPEND_TIME);
        assertThat(batch).extracting(Record::timestamp).containsExactly(appendedMs);
    }

    @Test
    void aLiveProducersLastBatchStaysAsAnEmptyShell() {
        var log = newCompactedLog(Map.of()).write("first=1");
        var partition = log.partition();
        long producer = newProducerId();
        partition.append(log.idempotent(producer, 0, "a=1"));
        MemoryRecords last = log.idempotent(producer, 1, "a=2", "a=3");
        partition.append(last);

        log.write("a=4").roll().write("end=1").awaitOffsets(0L, 4L, 5L);

        assertThat(partition.batches())
                .filteredOn(RecordBatch::hasProducerId)
                .extracting(
                        b -> b.producerId(),
                        b -> b.baseOffset(),
                        b -> b.lastOffset(),
                        b -> b.baseSequence(),
                        b -> b.countOrNull())
                .containsExactly(tuple(producer, 2L, 3L, 1, 0));
        assertThat(partition.append(last)).isEqualTo(2);
        assertThat(partition.append(log.idempotent(producer, 3, "a=5"))).isEqualTo(6);
    }

    @Test
    void aReaderCrossesASegmentWhoseLastBatchesAreGone() {
        var log = newLog(Map.of());
        log.write("a=1").write("=keyless").write("=keyless", "=keyless").roll().write("end=1");
        log.settings().change(set("cleanup.policy", "compact"));
        log.awaitOffsets(0L, 4L);
        var consumer = clients.consumer(Map.of());
        consumer.assign(List.of(log.partition().topicPartition()));

        consumer.seek(log.partition().topicPartition(), 2);

        assertThat(Clients.read(consumer, 1)).extracting(ConsumerRecord::offset).containsExactly(4L);
    }

    @Test
    void aFetchAtAnEmptyShellDoesNotStallAReader() {
        var log = newCompactedLog(Map.of());
        log.partition().append(log.idempotent(newProducerId(), 0, "a=1"));
        log.write("a=2").roll().write("end=1").awaitOffsets(1L, 2L);

        var batches = Batches.in(
                log.partition().fetch(12, log.partition().fetchRequest(0).setMaxBytes(1)));

        // Kafka sends the shell alone, which kafkajs would fetch for ever.
        assertThat(batches).extracting(RecordBatch::baseOffset).endsWith(kind == BrokerKind.KAFKA ? 0L : 1L);
    }
}
