package io.brooklet.compat;

import static io.brooklet.compat.fixture.RawConfigs.set;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.KeyedLog;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;

class TombstonesIT extends CleaningScenario {
    private static final long DAY_MS = 86_400_000;
    private static final long BRIEF_MS = 100;

    @Test
    void aTombstoneRemovesItsKeysValuesAndStaysThroughLaterCleanings() {
        // The records are ten hours old, so the hour cannot be counted from their timestamps.
        var log = subscriptions(ONE_HOUR);
        log.await("2:user7=pro", "3:user9", "4:end=1");

        log.write("end=2").roll().write("end=3");

        log.await("2:user7=pro", "3:user9", "5:end=2", "6:end=3");
    }

    @Test
    void aTombstoneGoesInTheFirstCleaningAfterItsRetention() {
        var log = subscriptions(Long.toString(BRIEF_MS));

        cleanAgainAfterTheHorizon(log);

        log.await("2:user7=pro", "4:end=1", "5:end=2");
    }

    @Test
    void anEmptyValueIsNotATombstone() {
        var log = newCompactedLog(Map.of("delete.retention.ms", Long.toString(BRIEF_MS)));
        log.write("empty=1", "null=1").write("empty=", "null").roll().write("end=1");

        cleanAgainAfterTheHorizon(log);

        log.await("2:empty=", "4:end=1", "5:end=2");
    }

    @Test
    void theFirstCleaningStampsTheDeleteHorizonAndKeepsTheTimestamps() {
        long beforeMs = System.currentTimeMillis();
        var log = newCompactedLog(Map.of());
        long first = KeyedLog.TEN_HOURS_AGO;
        log.write("gone=1", "kept=1");
        log.partition()
                .append(MemoryRecords.withRecords(
                        Compression.gzip().build(),
                        new SimpleRecord(first + 1, Batches.bytes("beside"), Batches.bytes("1")),
                        new SimpleRecord(first + 2, Batches.bytes("gone"), null)));

        log.roll().write("active").await("1:kept=1", "2:beside=1", "3:gone", "4:active");

        List<RecordBatch> batches = log.partition().batches();
        assertThat(batches)
                .extracting(batch -> batch.deleteHorizonMs().isPresent())
                .containsExactly(false, true, false);
        assertThat(batches.get(1).deleteHorizonMs().getAsLong())
                .isBetween(beforeMs + DAY_MS, System.currentTimeMillis() + DAY_MS);
        assertThat(batches.get(1).maxTimestamp()).isEqualTo(first + 2);
        assertThat(batches.get(1)).extracting(Record::timestamp).containsExactly(first + 1, first + 2);
        assertThat(log.partition().listOffset(first + 2).offset()).isEqualTo(3);
    }

    @Test
    void aStampedHorizonOutlastsAShorterSetting() {
        var log = subscriptions(ONE_HOUR);
        log.awaitOffsets(2L, 3L, 4L);
        long horizonMs = horizonOfTheTombstone(log);

        log.settings().change(set("delete.retention.ms", "0"));
        topics.awaitEarlierChanges();
        log.write("end=2").roll().write("end=3");

        log.awaitOffsets(2L, 3L, 5L, 6L);
        assertThat(horizonOfTheTombstone(log)).isEqualTo(horizonMs);
    }

    @Test
    void aNewerValueReplacesATombstoneAtOnce() {
        var log = newCompactedLog(Map.of());

        log.write("a=1").write("a").write("a=2").roll().write("end=1");

        log.await("2:a=2", "3:end=1");
    }

    private KeyedLog subscriptions(String deleteRetentionMs) {
        var log = newCompactedLog(Map.of("delete.retention.ms", deleteRetentionMs));
        return log.write("user7=free")
                .write("user9=pro")
                .write("user7=pro")
                .write("user9")
                .roll()
                .write("end=1");
    }

    /** Kafka cleans a log only when it has new closed segments, however long ago its tombstones were due. */
    private static void cleanAgainAfterTheHorizon(KeyedLog log) {
        eventually().untilAsserted(() -> assertThat(log.offsets()).doesNotContain(0L));
        long latestHorizonMs = System.currentTimeMillis() + BRIEF_MS;
        eventually().until(() -> System.currentTimeMillis() > latestHorizonMs);
        log.roll().write("end=2");
    }

    private static long horizonOfTheTombstone(KeyedLog log) {
        return Batches.in(log.partition().fetch(3)).get(0).deleteHorizonMs().orElseThrow();
    }
}
