package io.brooklet.compat;

import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawGroup.Committed;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.fixture.RawTransactionalId;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.fixture.Transactor;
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
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Brooklet's own logs stay small however often their keys are written, and a start can replay what is left. */
@Tag("full")
class InternalLogsIT {
    private static final int SEGMENT_BYTES = 1 << 20;
    private static final int WRITES = 1_200;
    private static final String PADDING = "0:0,".repeat(1_000);
    private static final String PADDED_SETTING = "leader.replication.throttled.replicas";
    private static final ConfigResource TOPIC = new ConfigResource(ConfigResource.Type.TOPIC, "orders");
    private static final Map<String, String> SETTINGS = Map.of(
            "offsets.topic.segment.bytes", Integer.toString(SEGMENT_BYTES),
            "transaction.state.log.segment.bytes", Integer.toString(SEGMENT_BYTES),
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
            awaitSmall(broker, "__consumer_offsets-0", "metadata");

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

    @Test
    void transactionsAndTheirOffsetsAreCompactedAndEachOutcomeSurvivesAKill() throws Exception {
        try (BrokerProcess broker = Brokers.start(BrokerKind.BROOKLET, FreePorts.next(), SETTINGS)) {
            Topic topic;
            Transactor busy;
            try (WireClient wire = broker.connect()) {
                topic = new RawTopics(wire).create(2);
                var partition = new RawPartition(wire, topic, 0);
                var quiet = new RawGroup(wire, "quiet");
                new Transactor(TransactionProtocol.ORIGINAL, new RawTransactionalId(wire, "quiet").start())
                        .sendOffset(quiet, partition, 7)
                        .commit()
                        .sendOffset(quiet, partition, 8)
                        .sendOffset(quiet, partition.sibling(1), 8)
                        .abort();
                busy = new Transactor(TransactionProtocol.V2, new RawTransactionalId(wire, PADDING).start());
                for (int i = 1; i <= WRITES; i++) {
                    busy.sendOffset(new RawGroup(wire, PADDING), partition, i).end(i % 2 == 1);
                }
                busy.sendOffset(new RawGroup(wire, PADDING), partition.sibling(1), 9);
            }
            awaitSmall(broker, "__consumer_offsets-0", "__transaction_state-0");

            broker.kill();
            broker.start();

            try (WireClient wire = broker.connect()) {
                var group = new RawGroup(wire, PADDING);
                assertThat(new RawTransactionalId(wire, "quiet").state()).isEqualTo("CompleteAbort");
                assertThat(new RawGroup(wire, "quiet").allStable(9))
                        .extracting(Committed::offset)
                        .containsExactly(7L);
                assertThat(group.stable(9, new RawPartition(wire, topic, 1))).isEqualTo(Committed.unstable(1));
                busy.moveTo(wire).commit();
                assertThat(group.allStable(9)).extracting(Committed::offset).containsExactlyInAnyOrder(WRITES - 1L, 9L);
            }
        }
    }

    private static void awaitSmall(BrokerProcess broker, String... logs) {
        for (String log : logs) {
            eventually()
                    .untilAsserted(() ->
                            assertThat(sizeOf(broker.dataFolder().resolve(log))).isLessThan(SEGMENT_BYTES * 3L / 2));
        }
    }

    private static long sizeOf(Path folder) {
        return Arrays.stream(folder.toFile().listFiles())
                .mapToLong(java.io.File::length)
                .sum();
    }
}
