package io.brooklet.cluster.route;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.broker.settings.SettingsBuilder;
import io.brooklet.broker.settings.TopicSettings;
import io.brooklet.coordinator.metadata.MetadataRecord;
import io.brooklet.coordinator.metadata.MetadataStateMachine;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.storage.disk.LocalDisk;
import io.brooklet.storage.disk.OpenFiles;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.log.LogServices;
import io.brooklet.time.ManualTime;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayedMetadataTest {
    private final ManualTime time = new ManualTime(1_000);
    private final ReplayedMetadata replayed = new ReplayedMetadata(() -> new MetadataStateMachine(new Random(1)));

    private Log log;

    @BeforeEach
    void openLog(@TempDir Path folder) {
        var services = new LogServices(
                new OpenFiles(LocalDisk.ephemeral(), 10), time, new Random(1), time, time, 60_000, null);
        LogConfig config = new TopicSettings(Map.of(), new SettingsBuilder().build(warning -> {})).logConfig();
        log = Log.empty(services, folder.resolve("metadata"), Uuid.ZERO, config, () -> true);
    }

    @AfterEach
    void closeLog() throws IOException {
        log.close();
    }

    @Test
    void anotherNodesChangeIsReplayedIntoTheSameMachine() throws IOException {
        append(0, "first");
        MetadataStateMachine machine = replayed.take(log);
        replayed.keep(machine, 0);

        append(0, "second");

        assertThat(replayed.take(log)).isSameAs(machine);
        assertThat(machine.topics()).map(Topic::name).containsExactlyInAnyOrder("first", "second");
        assertThat(replayed.offset()).isEqualTo(2);
    }

    @Test
    void aMachineWhoseChangeWasNotCommittedIsNotUsedAgain() throws IOException {
        append(0, "first");
        replayed.take(log).replay(put("uncommitted"));

        assertThat(replayed.take(log).topics()).map(Topic::name).containsExactly("first");
    }

    @Test
    void aGapThatCompactionLeftMeansAWholeReplay() throws IOException {
        append(0, "first");
        MetadataStateMachine machine = replayed.take(log);
        replayed.keep(machine, 0);

        append(1, "after a gap");

        MetadataStateMachine next = replayed.take(log);
        assertThat(next).isNotSameAs(machine);
        assertThat(next.topics()).hasSize(2);
    }

    private void append(int offsetInBatch, String topic) throws IOException {
        var builder = new BatchBuilder(0, Compression.NONE.atDefaultLevel());
        builder.add(new LogRecord(offsetInBatch, 1, put(topic).key(), put(topic).value(), List.of()));
        RecordBatch batch = builder.build();
        batch.place(log.endOffset(), 0);
        log.append(batch, 1, false);
    }

    private static StoredRecord put(String topic) {
        return new MetadataRecord.TopicPut(new Topic(topic, new Uuid(1, topic.hashCode()), 1, Map.of())).encode();
    }
}
