package io.brooklet.compat;

import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.WireClient;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;

/** Brooklet's own logs stay small however often their keys are written, and a start can replay what is left. */
class InternalLogsIT {
    private static final int SEGMENT_BYTES = 1 << 20;
    private static final int WRITES = 1_200;
    private static final String PADDING = "0:0,".repeat(1_000);
    private static final String PADDED_SETTING = "leader.replication.throttled.replicas";
    private static final ConfigResource TOPIC = new ConfigResource(ConfigResource.Type.TOPIC, "orders");
    private static final Map<String, String> SETTINGS = Map.of(
            "offsets.topic.segment.bytes", Integer.toString(SEGMENT_BYTES),
            "log.cleaner.backoff.ms", "50",
            "log.cleaner.threads", "2",
            "log.cleaner.io.max.bytes.per.second", "20000000");

    @Test
    void offsetsAndMetadataAreCompactedAndTheNewestOfEachSurvivesAKill() throws Exception {
        var partition = new TopicPartition(TOPIC.name(), 0);
        try (BrokerProcess broker = Brokers.start(BrokerKind.BROOKLET, FreePorts.next(), SETTINGS)) {
            try (WireClient wire = broker.connect();
                    Clients clients = new Clients(broker.address())) {
                new RawTopics(wire).create(TOPIC.name(), 1, Map.of());
                var admin = clients.admin();
                var consumer = clients.consumer(Map.of("group.id", "busy"));
                admin.alterConsumerGroupOffsets("quiet", Map.of(partition, new OffsetAndMetadata(7)))
                        .all()
                        .get();
                for (int i = 1; i <= WRITES; i++) {
                    consumer.commitSync(Map.of(partition, new OffsetAndMetadata(i, PADDING)));
                    var change = new AlterConfigOp(
                            new ConfigEntry(PADDED_SETTING, PADDING + i + ":0"), AlterConfigOp.OpType.SET);
                    admin.incrementalAlterConfigs(Map.of(TOPIC, List.of(change)))
                            .all()
                            .get();
                }
            }
            for (String log : List.of("__consumer_offsets-0", "metadata")) {
                eventually()
                        .untilAsserted(
                                () -> assertThat(sizeOf(broker.dataFolder().resolve(log)))
                                        .isLessThan(SEGMENT_BYTES * 3L / 2));
            }

            broker.kill();
            broker.start();

            try (Clients clients = new Clients(broker.address())) {
                var admin = clients.admin();
                assertThat(admin.listConsumerGroupOffsets("busy")
                                .partitionsToOffsetAndMetadata()
                                .get()
                                .get(partition)
                                .offset())
                        .isEqualTo(WRITES);
                assertThat(admin.listConsumerGroupOffsets("quiet")
                                .partitionsToOffsetAndMetadata()
                                .get()
                                .get(partition)
                                .offset())
                        .isEqualTo(7);
                assertThat(admin.describeConfigs(List.of(TOPIC))
                                .all()
                                .get()
                                .get(TOPIC)
                                .get(PADDED_SETTING)
                                .value())
                        .endsWith("," + WRITES + ":0");
            }
        }
    }

    private static long sizeOf(Path folder) {
        return Arrays.stream(folder.toFile().listFiles())
                .mapToLong(java.io.File::length)
                .sum();
    }
}
