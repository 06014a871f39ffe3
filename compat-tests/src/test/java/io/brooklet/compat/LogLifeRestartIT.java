package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.RawConfigs.delete;
import static io.brooklet.compat.fixture.RawConfigs.set;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.KeyedLog;
import io.brooklet.compat.fixture.RawConfigs;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.BrokerKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** What retention, compaction and changes of settings did is still so after a restart, on a broker with two folders. */
@Tag("full")
class LogLifeRestartIT extends OwnBrokerScenario {
    @TempDir
    static Path disks;

    private List<Path> folders;
    private Topic spread;
    private long producer;

    @Override
    Map<String, String> settings(int port) {
        folders = List.of(disks.resolve(port + "-a"), disks.resolve(port + "-b"));
        Map<String, String> settings = new HashMap<>(CleaningScenario.SHORT_INTERVALS);
        settings.put("log.dirs", folders.get(0) + "," + folders.get(1));
        return settings;
    }

    @BeforeParameterizedClassInvocation
    void buildStateAndRestart() throws Exception {
        openConnections();
        spread = topics.create(6);
        for (int index = 0; index < 6; index++) {
            new RawPartition(wire, spread, index).append(Batches.of("in " + index));
        }
        shortenLogs();
        changeSettings();
        closeConnections();

        broker.stop();
        startAgain();
        topics.await(spread.name(), 6);
    }

    private void shortenLogs() {
        KeyedLog.create(topics, "trimmed", Map.of())
                .write("a=1")
                .roll()
                .write("b=1", "c=1")
                .partition()
                .deleteBefore(2);

        var expired = KeyedLog.create(topics, "expired", Map.of("retention.ms", CleaningScenario.ONE_HOUR));
        producer = newProducerId();
        expired.partition().append(expired.idempotent(producer, 0, "a=1", "b=1"));
        expired.awaitStart(2);

        KeyedLog.create(topics, "compacted", Map.of("cleanup.policy", "compact", "min.cleanable.dirty.ratio", "0"))
                .write("a=1", "b=1")
                .roll()
                .write("a=2", "b")
                .roll()
                .write("a=3")
                .awaitOffsets(2L, 3L, 4L);
    }

    private void changeSettings() {
        topics.create("altered", 1, Map.of("segment.ms", "1000"));
        RawConfigs.ofTopic(wire, "altered").change(set("max.message.bytes", "1000"), delete("segment.ms"));
        RawConfigs.ofBroker(wire, CleaningScenario.NODE_ID).change(set("message.max.bytes", "5000"));
        RawConfigs.ofBroker(wire, "").change(set("log.retention.ms", "86400000"));
    }

    @Test
    void aStartInsideABatchIsKept() {
        var partition = log("trimmed").partition();

        assertThat(partition.startOffset()).isEqualTo(2);
        assertError(partition.fetch(1).errorCode(), Errors.OFFSET_OUT_OF_RANGE);
        assertThat(partition.listOffset(0).offset()).isEqualTo(2);
    }

    @Test
    void anEmptiedLogKeepsItsNextOffset() {
        var log = log("expired");
        var partition = log.partition();

        assertThat(partition.startOffset()).isEqualTo(2);
        assertThat(partition.endOffset()).isEqualTo(2);
        // At a start Kafka forgets a producer whose records are all gone, and so stores its retry again.
        assertThat(partition.append(log.idempotent(producer, 0, "a=1", "b=1")))
                .isEqualTo(kind == BrokerKind.KAFKA ? 2 : 0);
    }

    @Test
    void aCompactedLogIsServedAndCleanedFurther() {
        var log = log("compacted");
        assertThat(log.read()).containsExactly("2:a=2", "3:b", "4:a=3");

        log.at(Batches.T0).write("end=1").await("3:b", "4:a=3", "5:end=1");
    }

    @Test
    void aTopicsChangedSettingsAreKeptAndEnforced() {
        var log = log("altered");

        assertThat(log.settings().from(RawConfigs.SET_ON_TOPIC)).isEqualTo(Map.of("max.message.bytes", "1000"));
        assertError(log.partition().produce(Batches.withValueOf(2000)).errorCode(), Errors.MESSAGE_TOO_LARGE);
    }

    @Test
    void theBrokersAndTheClustersChangedSettingsAreKeptAndEnforced() {
        var node = RawConfigs.ofBroker(wire, CleaningScenario.NODE_ID);

        assertThat(node.from(RawConfigs.SET_ON_BROKER)).isEqualTo(Map.of("message.max.bytes", "5000"));
        assertThat(node.from(RawConfigs.SET_ON_CLUSTER)).containsEntry("log.retention.ms", "86400000");
        assertError(
                new RawPartition(wire, spread, 0)
                        .produce(Batches.withValueOf(6000))
                        .errorCode(),
                Errors.MESSAGE_TOO_LARGE);
    }

    @Test
    void everyPartitionIsServedFromWhicheverFolderHoldsIt() {
        for (int index = 0; index < 6; index++) {
            assertThat(new RawPartition(wire, spread, index).values()).containsExactly("in " + index);
        }
    }

    @Test
    void partitionsAreSpreadOverTheFoldersAndDescribedWhereTheyAre() throws Exception {
        int node = Integer.parseInt(CleaningScenario.NODE_ID);
        var described = clients.admin()
                .describeLogDirs(List.of(node))
                .allDescriptions()
                .get()
                .get(node);

        assertThat(described)
                .containsOnlyKeys(folders.stream().map(Path::toString).toList());
        for (Path folder : folders) {
            assertThat(described.get(folder.toString()).replicaInfos().keySet())
                    .filteredOn(partition -> partition.topic().equals(spread.name()))
                    .hasSizeBetween(2, 4)
                    .allSatisfy(partition -> assertThat(folders)
                            .filteredOn(candidate -> Files.isDirectory(candidate.resolve(partition.toString())))
                            .containsExactly(folder));
        }
    }

    private KeyedLog log(String topic) {
        return new KeyedLog(new RawPartition(wire, topics.await(topic, 1), 0));
    }
}
