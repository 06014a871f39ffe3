package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.RawConfigs.set;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.KeyedLog;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;

class CompactionIT extends CleaningScenario {
    @Test
    void eachKeyKeepsItsHighestOffsetAcrossSegments() {
        var log = newCompactedLog(Map.of());

        log.write("a=1", "b=1", "c=1")
                .roll()
                .write("b=2")
                .roll()
                .write("a=2", "b=3")
                .roll()
                .write("end=1");

        log.await("2:c=1", "4:a=2", "5:b=3", "6:end=1");
        assertThat(log.partition().startOffset()).isZero();
        assertThat(log.partition().endOffset()).isEqualTo(7);
    }

    @Test
    void theHighestOffsetWinsEvenWithAnOlderTimestamp() {
        var log = newCompactedLog(Map.of());

        log.write("a=1").at(KeyedLog.TEN_HOURS_AGO - 1000).write("a=2").roll().write("end=1");

        log.await("1:a=2", "2:end=1");
    }

    @Test
    void theActiveSegmentIsNeitherCleanedNorConsulted() {
        var log = newCompactedLog(Map.of());
        log.write("a=1", "a=2").roll().write("a=3").write("a=4");

        log.await("1:a=2", "2:a=3", "3:a=4");
        awaitCleaner();
        assertThat(log.read()).containsExactly("1:a=2", "2:a=3", "3:a=4");

        log.roll().write("end=1").await("3:a=4", "4:end=1");
    }

    @Test
    void aBatchWithAKeylessRecordIsRefused() {
        var partition = newCompactedLog(Map.of()).partition();

        for (CompressionType codec : List.of(CompressionType.NONE, CompressionType.LZ4)) {
            assertError(partition.produce(Batches.of(codec, "no key")).errorCode(), Errors.INVALID_RECORD);
        }
        assertThat(partition.endOffset()).isZero();
    }

    @Test
    void anEmptyKeyIsAKey() {
        var log = newCompactedLog(Map.of());
        for (String value : List.of("1", "2")) {
            log.partition()
                    .append(MemoryRecords.withRecords(
                            Compression.NONE,
                            new SimpleRecord(KeyedLog.TEN_HOURS_AGO, new byte[0], Batches.bytes(value))));
        }

        log.roll().write("end=1").await("1:=2", "2:end=1");
    }

    @Test
    void aReaderReachesTheEndFromEveryOffset() {
        var log = newCompactedLog(Map.of());
        log.write("a=1")
                .write("b=1", "a=2")
                .roll()
                .write("a=3")
                .roll()
                .write("a=4")
                .roll()
                .write("end=1");
        log.awaitOffsets(1L, 4L, 5L);
        TopicPartition partition = log.partition().topicPartition();
        var consumer = clients.consumer(Map.of("fetch.max.wait.ms", 5));
        consumer.assign(List.of(partition));

        for (long from : List.of(0L, 1L, 2L, 3L, 4L, 5L)) {
            List<Long> left =
                    Stream.of(1L, 4L, 5L).filter(offset -> offset >= from).toList();
            consumer.seek(partition, from);

            assertThat(Clients.read(consumer, left.size()))
                    .extracting(ConsumerRecord::offset)
                    .isEqualTo(left);
            assertThat(consumer.position(partition)).isEqualTo(6);
        }
    }

    @Test
    void aLookupByTimeFindsTheNextRecordThatIsLeft() {
        var log = newCompactedLog(Map.of());
        long first = KeyedLog.TEN_HOURS_AGO;
        log.write("a=1")
                .at(first + 10)
                .write("a=2")
                .at(first + 20)
                .write("a=3")
                .roll()
                .write("end=1");
        log.awaitOffsets(2L, 3L);

        var found = log.partition().listOffset(first + 5);

        assertThat(found.offset()).isEqualTo(2);
        assertThat(found.timestamp()).isEqualTo(first + 20);
    }

    @Test
    void smallSegmentsAreMergedUnderTheFirstOnesName() {
        var log = newCompactedLog(Map.of());

        log.write("a=1")
                .roll()
                .write("b=1")
                .roll()
                .write("c=1")
                .roll()
                .write("a=2")
                .roll()
                .write("end=1");

        log.await("1:b=1", "2:c=1", "3:a=2", "4:end=1");
        eventually().untilAsserted(() -> assertThat(folder(log).segments()).containsExactly(0L, 4L));
    }

    @Test
    void segmentsAreNotMergedBeyondTheSegmentSize() {
        var log = newCompactedLog(Map.of("segment.bytes", "1048576"));
        String value = "x".repeat(600_000);

        log.write("a=" + value).write("b=" + value).write("c=1", "c=2").roll().write("end=1");

        log.awaitOffsets(0L, 1L, 3L, 4L);
        eventually().untilAsserted(() -> assertThat(folder(log).segments()).containsExactly(0L, 1L, 4L));
    }

    @Test
    void withBothPoliciesEvenAKeysNewestRecordExpires() {
        var log = newCompactedLog(Map.of("cleanup.policy", "compact,delete"));
        log.write("a=1", "a=2").at(Batches.T0).write("b=1").await("1:a=2", "2:b=1");

        log.settings().change(set("retention.ms", ONE_HOUR));

        log.await("2:b=1");
        assertThat(log.partition().startOffset()).isEqualTo(2);
    }

    @Test
    void aTopicThatBecomesCompactedLosesOldValuesAndKeylessRecords() {
        var log = newLog(Map.of());
        log.write("a=1", "=keyless", "a=2").roll().write("end=1");
        awaitCleaner();
        assertThat(log.offsets()).containsExactly(0L, 1L, 2L, 3L);

        log.settings().change(set("cleanup.policy", "compact"));

        log.await("2:a=2", "3:end=1");
        assertError(log.partition().produce(Batches.of("no key")).errorCode(), Errors.INVALID_RECORD);
    }

    @Test
    void aTopicThatStopsBeingCompactedKeepsEveryLaterRecord() {
        var log = newCompactedLog(Map.of());
        log.write("a=1", "a=2").roll().write("a=3").awaitOffsets(1L, 2L);

        log.settings().change(set("cleanup.policy", "delete"));
        eventually().untilAsserted(() -> log.write("=keyless"));
        log.write("a=4").roll().write("end=1");

        awaitCleaner();
        assertThat(log.read()).containsExactly("1:a=2", "2:a=3", "3:=keyless", "4:a=4", "5:end=1");
    }
}
