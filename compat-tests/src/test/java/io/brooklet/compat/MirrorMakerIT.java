package io.brooklet.compat;

import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.pipeline.Lines.concat;
import static io.brooklet.compat.pipeline.Lines.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.pipeline.ConnectWorker;
import io.brooklet.compat.pipeline.MirrorMaker;
import io.brooklet.compat.pipeline.TopicReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** MirrorMaker 2 copies from the broker under test to an Apache Kafka of its own. */
@Tag("full")
@Timeout(value = 6, unit = TimeUnit.MINUTES)
class MirrorMakerIT extends Scenario {
    private static final String RETENTION_MS = "123456789";
    private static final List<String> DELETED = numbered("deleted", 10);
    private static final List<String> LEFT = numbered("left", 30);
    private static final List<String> RIGHT = numbered("right", 20);
    private static final List<String> LATER = numbered("later", 5);

    private BrokerProcess target;

    @BeforeAll
    void startTarget() throws Exception {
        target = Brokers.start(BrokerKind.KAFKA, FreePorts.next(), Map.of());
    }

    @AfterAll
    void closeTarget() {
        if (target != null) {
            target.close();
        }
    }

    @Test
    void aGroupMovesToTheCopyOfItsTopicAndReadsOnlyWhatItHadNotRead(@TempDir Path folder) throws Exception {
        Topic topic = topics.create(unique("mirrored"), 2, Map.of("retention.ms", RETENTION_MS));
        String group = unique("group");
        send(topic.partition(0), concat(DELETED, LEFT));
        send(topic.partition(1), RIGHT);
        // The copy lacks these records, so its offsets are lower and the group's must be translated.
        clients.admin()
                .deleteRecords(Map.of(topic.partition(0), RecordsToDelete.beforeOffset(DELETED.size())))
                .all()
                .get();
        clients.consumer(Map.of("group.id", group))
                .commitSync(Map.of(
                        topic.partition(0), new OffsetAndMetadata(DELETED.size() + LEFT.size()),
                        topic.partition(1), new OffsetAndMetadata(RIGHT.size())));
        String source = unique("source");
        String copy = source + "." + topic.name();

        try (var onTarget = new Clients(target.address());
                var mirror = new MirrorMaker(folder, settings(source, topic, group))) {
            mirror.await(() -> assertThat(committedOffsets(onTarget, group))
                    .isEqualTo(Map.of(
                            new TopicPartition(copy, 0), (long) LEFT.size(),
                            new TopicPartition(copy, 1), (long) RIGHT.size())));
            send(topic.partition(0), LATER);
            var copied = TopicReader.committed(onTarget, copy);
            mirror.await(() -> assertThat(copied.values()).containsAll(LATER));

            assertThat(copied.values())
                    .containsExactlyInAnyOrderElementsOf(concat(LEFT, RIGHT, LATER))
                    .containsSubsequence(concat(LEFT, LATER))
                    .containsSubsequence(RIGHT);
            assertThat(retentionMs(onTarget, copy)).isEqualTo(RETENTION_MS);
            var moved = onTarget.consumer(Map.of("group.id", group));
            moved.subscribe(List.of(copy));
            assertThat(Clients.readValues(moved, LATER.size())).isEqualTo(LATER);
        }
    }

    private Map<String, String> settings(String source, Topic topic, String group) {
        String flow = source + "->target.";
        Map<String, String> all = new HashMap<>();
        all.put("clusters", source + ",target");
        all.put(source + ".bootstrap.servers", broker.address());
        all.put("target.bootstrap.servers", target.address());
        all.put(flow + "enabled", "true");
        all.put(flow + "topics", topic.name());
        all.put(flow + "groups", group);
        all.put(flow + "sync.group.offsets.enabled", "true");

        // By default a translation may be 100 records behind, and each of these steps comes once a minute.
        all.put(flow + "offset.lag.max", "0");
        all.put(flow + "emit.checkpoints.interval.seconds", "1");
        all.put(flow + "sync.group.offsets.interval.seconds", "1");
        all.put("target.offset.flush.interval.ms", "1000");
        // Spares three scans of the class path, of several seconds each.
        List.of("", source + ".", "target.").forEach(prefix -> all.put(prefix + "plugin.discovery", "service_load"));

        // One Kafka node refuses more than one replica. What MirrorMaker creates on Brooklet keeps its defaults.
        ConnectWorker.STORES.forEach(store -> all.put("target." + store + ".storage.replication.factor", "1"));
        all.put(flow + "replication.factor", "1");
        all.put(flow + "checkpoints.topic.replication.factor", "1");
        all.put(flow + "heartbeats.topic.replication.factor", "1");
        if (kind == BrokerKind.KAFKA) {
            ConnectWorker.STORES.forEach(store -> all.put(source + "." + store + ".storage.replication.factor", "1"));
            all.put(flow + "offset-syncs.topic.replication.factor", "1");
            all.put("target->" + source + ".heartbeats.topic.replication.factor", "1");
        }
        return all;
    }

    private void send(TopicPartition partition, List<String> values) {
        var producer = clients.producer(Map.of());
        values.forEach(
                value -> producer.send(new ProducerRecord<>(partition.topic(), partition.partition(), null, value)));
        producer.flush();
    }

    private static Map<TopicPartition, Long> committedOffsets(Clients cluster, String group) throws Exception {
        Map<TopicPartition, Long> offsets = new HashMap<>();
        cluster.admin()
                .listConsumerGroupOffsets(group)
                .partitionsToOffsetAndMetadata()
                .get()
                .forEach((partition, committed) -> offsets.put(partition, committed.offset()));
        return offsets;
    }

    private static String retentionMs(Clients cluster, String topic) throws Exception {
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        return cluster.admin()
                .describeConfigs(List.of(resource))
                .all()
                .get()
                .get(resource)
                .get("retention.ms")
                .value();
    }
}
