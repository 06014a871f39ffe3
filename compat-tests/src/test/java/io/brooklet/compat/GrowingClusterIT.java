package io.brooklet.compat;

import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.BrookletCommand;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.BrookletLauncher;
import io.brooklet.compat.harness.ClassPath;
import io.brooklet.compat.harness.ClusterProcess;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.ToolRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.LogDirDescription;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A node's life in a cluster of processes, as an operator leads it with Kafka's tool and Brooklet's, while clients write. */
@Tag("full")
@Tag("alone")
@Timeout(value = 4, unit = TimeUnit.MINUTES)
class GrowingClusterIT {
    private static final int PARTITIONS = 4;

    private final List<ClusterProcess.Seat> voters = ClusterProcess.seats(3);
    private final List<BrokerProcess> joiners = new ArrayList<>();
    private final AtomicBoolean isDone = new AtomicBoolean();

    @TempDir
    Path folder;

    private ClusterProcess cluster;
    private Clients clients;
    private BrookletCommand brooklet;

    @BeforeEach
    void start() throws Exception {
        cluster = ClusterProcess.prepare(BrookletLauncher.uncheckedJar(), voters, seat -> Map.of());
        clients = new Clients(cluster.addresses());
        brooklet = BrookletCommand.against(cluster.addresses());
        cluster.start();
    }

    @AfterEach
    void closeAll() throws IOException {
        isDone.set(true);
        clients.close();
        joiners.forEach(BrokerProcess::close);
        cluster.close();
        assertThat(cluster.output()).doesNotContain("This is a bug in Brooklet");
    }

    @Test
    void aNodeJoinsTakesItsShareAndLeavesWithoutLosingOrRepeatingATransaction() throws Exception {
        create("orders");
        var load = new FutureTask<>(this::commitUntilDone);
        new Thread(load, "load").start();

        BrokerProcess fourth = joiner();
        fourth.start();
        BrokerProcess twin = joiner();
        twin.launch();
        reassignWithKafkasTool();
        eventually().untilAsserted(() -> assertThat(twin.output()).contains("Node 4 is running already"));
        twin.kill();

        assertThat(brooklet.rows("cluster rebalance")).last().asString().endsWith("The cluster is even.");
        assertThat(brooklet.rows("cluster")).contains("1 - up false 30 10", "4 - up false 30 10");
        assertThat(brooklet.rows("cluster rebalance --dry-run"))
                .singleElement()
                .asString()
                .contains("move 0 partition");

        assertThat(brooklet.rows("cluster drain 4")).last().asString().endsWith("Node 4 is empty and cordoned.");
        assertThat(clients.admin()
                        .describeLogDirs(List.of(4))
                        .allDescriptions()
                        .get()
                        .get(4)
                        .values())
                .singleElement()
                .matches(LogDirDescription::isCordoned);
        create("while-cordoned");
        assertThat(replicasOf("while-cordoned")).containsOnly(1, 2, 3);
        brooklet.rows("cluster uncordon 4");
        create("afterwards");
        assertThat(replicasOf("afterwards")).contains(4);

        fourth.stop();
        eventually().until(() -> clients.admin().describeCluster().nodes().get().size() == 3);
        assertThat(brooklet.run("", "cluster rebalance").errors()).contains("Node 4 is down");
        assertThat(brooklet.rows("cluster remove 4")).last().asString().contains("Removed node 4.");
        assertThat(brooklet.rows("cluster")).hasSize(4).contains("1 - up false 48 16");

        isDone.set(true);
        var consumer = clients.consumer(Map.of("isolation.level", "read_committed"));
        consumer.assign(IntStream.range(0, PARTITIONS)
                .mapToObj(index -> new TopicPartition("orders", index))
                .toList());
        assertThat(Clients.readValues(consumer, load.get().size())).containsExactlyInAnyOrderElementsOf(load.get());
        assertThat(fourth.output()).doesNotContain("cordoned.log.dirs", "This is a bug in Brooklet");
    }

    /** The transaction coordinator's partition is among those that move. */
    private List<String> commitUntilDone() throws Exception {
        var committed = new ArrayList<String>();
        var producer = clients.producer(Map.of("transactional.id", "till", "linger.ms", 100));
        producer.initTransactions();
        while (!isDone.get()) {
            producer.beginTransaction();
            Future<RecordMetadata> last = null;
            for (int index = 0; index < PARTITIONS; index++) {
                committed.add(Integer.toString(committed.size()));
                last = producer.send(new ProducerRecord<>("orders", index, null, committed.get(committed.size() - 1)));
            }
            last.get(); // Waiting for the linger leaves the nodes some processor time.
            producer.commitTransaction();
        }
        return committed;
    }

    private void reassignWithKafkasTool() throws Exception {
        Path topics =
                Files.writeString(folder.resolve("topics"), "{\"version\":1,\"topics\":[{\"topic\":\"orders\"}]}");
        String proposal = kafkasTool("--generate --broker-list 2,3,4 --topics-to-move-json-file " + topics)
                .strip();
        Path plan = Files.writeString(folder.resolve("plan"), proposal.substring(proposal.lastIndexOf('\n') + 1));

        assertThat(kafkasTool("--execute --throttle 10000000 --reassignment-json-file " + plan))
                .contains("Successfully started");
        eventually()
                .until(() -> clients.admin()
                        .listPartitionReassignments()
                        .reassignments()
                        .get()
                        .isEmpty());
        assertThat(kafkasTool("--verify --reassignment-json-file " + plan))
                .contains("orders-0 is completed", "orders-3 is completed", "Clearing broker-level throttles");
        assertThat(replicasOf("orders")).containsOnly(2, 3, 4);
    }

    private String kafkasTool(String arguments) throws Exception {
        return ToolRun.of(ClassPath.KAFKA.command(
                        ClassPath.KAFKA.quickStartOptions(),
                        "org.apache.kafka.tools.reassign.ReassignPartitionsCommand",
                        List.of(("--bootstrap-server " + cluster.addresses() + " " + arguments).split(" "))))
                .outputOrThrow();
    }

    private BrokerProcess joiner() throws Exception {
        String list = voters.stream().map(ClusterProcess.Seat::asVoter).collect(Collectors.joining(","));
        BrokerProcess node = BrokerProcess.prepare(
                BrookletLauncher.uncheckedJar(),
                FreePorts.next(),
                Map.of("node.id", "4", "process.roles", "broker", "controller.quorum.voters", list));
        joiners.add(node);
        return node;
    }

    private void create(String topic) throws Exception {
        clients.admin()
                .createTopics(List.of(new NewTopic(topic, PARTITIONS, (short) 3)))
                .all()
                .get();
    }

    private List<Integer> replicasOf(String topic) throws Exception {
        return clients.admin().describeTopics(List.of(topic)).allTopicNames().get().get(topic).partitions().stream()
                .flatMap(partition -> partition.replicas().stream())
                .map(Node::id)
                .toList();
    }
}
