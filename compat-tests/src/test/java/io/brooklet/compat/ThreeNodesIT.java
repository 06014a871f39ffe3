package io.brooklet.compat;

import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.fixture.RawTransactionalId;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.BrookletLauncher;
import io.brooklet.compat.harness.Certificates;
import io.brooklet.compat.harness.ClusterProcess;
import io.brooklet.compat.harness.WireClient;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.CreateTopicsResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A cluster of processes, as someone who runs one meets it. What needs no process is tested through the fixture. */
@Tag("full")
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class ThreeNodesIT {
    private static final Pattern CONSOLE = Pattern.compile("console +(http\\S+)");

    private final List<ClusterProcess.Seat> seats = ClusterProcess.seats(3);
    private ClusterProcess cluster;
    private Clients clients;

    @AfterEach
    void closeAll() throws IOException {
        clients.close();
        cluster.close();
        assertThat(cluster.output()).doesNotContain("LEAK:", "This is a bug in Brooklet");
    }

    @Test
    void aRollingRestartFailsNoSendOfADefaultProducer() throws Exception {
        prepare(seat -> Map.of());
        cluster.start();
        clients.admin()
                .createTopics(List.of(new NewTopic("orders", 3, (short) 3)))
                .all()
                .get();
        var producer = clients.producer(Map.of());
        var isDone = new AtomicBoolean();
        CompletableFuture<List<Future<RecordMetadata>>> sends = CompletableFuture.supplyAsync(() -> {
            var sent = new ArrayList<Future<RecordMetadata>>();
            while (!isDone.get()) {
                for (int i = 0; i < 100; i++) {
                    sent.add(producer.send(new ProducerRecord<>("orders", i % 3, null, Integer.toString(sent.size()))));
                }
                producer.flush();
            }
            return sent;
        });

        for (BrokerProcess node : cluster.nodes()) {
            awaitAllInSync("orders");
            node.stop();
            node.start();
        }

        isDone.set(true);
        assertThat(sends.get()).isNotEmpty();
        for (Future<RecordMetadata> send : sends.get()) {
            assertThat(send.get().hasOffset()).isTrue();
        }
        var consumer = clients.consumer(Map.of("group.id", "readers"));
        consumer.subscribe(List.of("orders"));
        assertThat(Clients.readValues(consumer, sends.get().size()))
                .hasSize(sends.get().size())
                .doesNotHaveDuplicates();
        assertThat(cluster.output()).doesNotContain("ERROR");
    }

    @Test
    void everyNodeTakesAdminCallsAndShowsTheOthersInItsMetrics() throws Exception {
        prepare(seat -> Map.of("brooklet.http.port", "0"));
        cluster.start();

        List<Short> outcomes = cluster.nodes().parallelStream()
                .map(node -> create(node, "contested"))
                .toList();
        cluster.node(3).kill();

        assertThat(outcomes)
                .map(Errors::forCode)
                .containsExactlyInAnyOrder(Errors.NONE, Errors.TOPIC_ALREADY_EXISTS, Errors.TOPIC_ALREADY_EXISTS);
        assertThat(create(cluster.node(2), "afterwards")).isZero();
        assertThat(create(cluster.node(1), "afterwards")).isEqualTo(Errors.TOPIC_ALREADY_EXISTS.code());
        String console = CONSOLE.matcher(cluster.node(1).output())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        eventually()
                .untilAsserted(() -> assertThat(get(console + "/metrics"))
                        .contains(
                                "brooklet_cluster_node_reachable{node=\"2\"} 1.0",
                                "brooklet_cluster_node_reachable{node=\"3\"} 0.0")
                        .contains("brooklet_cluster_replica_in_sync{node=\"3\",raft_group=\"metadata\"} 0.0")
                        .containsPattern("brooklet_cluster_leader\\{raft_group=\"data-3\"} [12]")
                        .containsPattern("brooklet_cluster_leader_epoch\\{raft_group=\"data-3\"} [1-9]")
                        .containsPattern(
                                "brooklet_cluster_replica_lag_entries\\{node=\"3\",raft_group=\"metadata\"} [1-9]"));
        assertThat(get(console + "/api/v1/cluster"))
                .contains("{\"id\":3,\"voter\":true,\"serving\":false,\"addresses\":[],");

        cluster.node(2).kill();

        assertThat(Errors.forCode(create(cluster.node(1), "in-a-minority")).exception())
                .isInstanceOf(RetriableException.class);
    }

    @Test
    void onlyTheLeaderOrTheCoordinatorAnswersAndTheOthersSayThatTheyAreNot() throws Exception {
        prepare(seat -> Map.of());
        cluster.start();
        assertThat(create(cluster.node(1), "orders")).isZero();
        awaitAllInSync("orders");
        var orders = new Topic(
                "orders",
                clients.admin()
                        .describeTopics(List.of("orders"))
                        .topicNameValues()
                        .get("orders")
                        .get()
                        .topicId());

        awaitOnlyOneAnswers(
                Errors.NOT_LEADER_OR_FOLLOWER,
                wire -> Errors.forCode(new RawPartition(wire, orders, 0)
                        .produce(Batches.of("tea"))
                        .errorCode()));
        awaitOnlyOneAnswers(
                Errors.NOT_LEADER_OR_FOLLOWER,
                wire -> Errors.forCode(
                        new RawPartition(wire, orders, 0).fetch(0).errorCode()));
        clients.admin().listConsumerGroupOffsets("billing").all().get();
        awaitOnlyOneAnswers(Errors.NOT_COORDINATOR, wire -> new RawGroup(wire, "billing").commit(orders, 0, 1));
        clients.producer(Map.of("transactional.id", "till")).initTransactions();
        awaitOnlyOneAnswers(
                Errors.NOT_COORDINATOR,
                wire -> Errors.forCode(
                        new RawTransactionalId(wire, "till").describe().errorCode()));
    }

    @Test
    void withMutualTlsANodeNeedsACertificateThatNamesASuperUser() throws Exception {
        Certificates certificates = Certificates.get();

        prepare(seat -> {
            var settings = new HashMap<>(controllerListener(seat, "SSL"));
            settings.putAll(Map.of(
                    "ssl.keystore.type", "PEM",
                    "ssl.keystore.location", certificates.file(seat.id() == 3 ? "client.pem" : "broker.pem"),
                    "ssl.truststore.type", "PEM",
                    "ssl.truststore.location", certificates.file("authority.crt"),
                    "listener.name.controller.ssl.client.auth", "required",
                    "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                    "super.users", "User:CN=broker;User:ANONYMOUS"));
            return settings;
        });
        for (BrokerProcess node : cluster.nodes()) {
            node.launch();
        }

        awaitOutput(1, "super.users lacks 'User:" + Certificates.CLIENT_SUBJECT + "'");
        awaitOutput(
                1, "Waiting for node 3 at 127.0.0.1:" + seats.get(2).voterPort() + " (No subject alternative names");
        assertThat(cluster.node(3).stop())
                .as("the exit code of a node that was stopped while it waited")
                .isEqualTo(143);
        Path settingsFile = cluster.node(3).dataFolder().resolveSibling("server.properties");
        Files.writeString(settingsFile, Files.readString(settingsFile).replace("client.pem", "broker.pem"));
        cluster.node(3).start();

        assertThat(create(cluster.node(3), "secured")).isZero();
        awaitAllInSync("secured");
    }

    @Test
    void withSaslANodeNeedsItsPassword() throws Exception {
        prepare(seat -> {
            var settings = new HashMap<>(controllerListener(seat, "SASL_PLAINTEXT"));
            settings.put("sasl.enabled.mechanisms", "PLAIN");
            settings.put(
                    "listener.name.controller.plain.sasl.jaas.config",
                    "org.apache.kafka.common.security.plain.PlainLoginModule required username=node password="
                            + (seat.id() == 3 ? "wrong" : "right") + " user_node=right;");
            return settings;
        });
        for (BrokerProcess node : cluster.nodes()) {
            node.launch();
        }

        awaitOutput(3, "the caller's name or password is wrong");
        assertThat(cluster.node(3).output()).doesNotContain("Joined the cluster");
        cluster.node(1).awaitServing();
        assertThat(create(cluster.node(1), "without-the-third")).isZero();
    }

    private void prepare(Function<ClusterProcess.Seat, Map<String, String>> settings) throws Exception {
        cluster = ClusterProcess.prepare(BrookletLauncher.jar(), seats, settings);
        clients = new Clients(cluster.addresses());
    }

    private static Map<String, String> controllerListener(ClusterProcess.Seat seat, String protocol) {
        return Map.of(
                "listeners", "PLAINTEXT://127.0.0.1:" + seat.port() + ",CONTROLLER://127.0.0.1:" + seat.voterPort(),
                "controller.listener.names", "CONTROLLER",
                "listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,CONTROLLER:" + protocol);
    }

    private static short create(BrokerProcess node, String topic) {
        var request = new CreateTopicsRequestData().setTimeoutMs(30_000);
        request.topics().add(RawTopics.creatable(topic, 3, Map.of()));
        try (WireClient wire = node.connect()) {
            return wire.call(request, 7, CreateTopicsResponseData.class)
                    .topics()
                    .find(topic)
                    .errorCode();
        }
    }

    /** Asks again until it holds, because leaders still move just after a start. */
    private void awaitOnlyOneAnswers(Errors refusal, Function<WireClient, Errors> request) {
        eventually()
                .untilAsserted(() -> assertThat(cluster.nodes())
                        .map(node -> {
                            try (WireClient wire = node.connect()) {
                                return request.apply(wire);
                            }
                        })
                        .containsExactlyInAnyOrder(Errors.NONE, refusal, refusal));
    }

    private void awaitAllInSync(String topic) {
        eventually()
                .untilAsserted(() -> assertThat(clients.admin()
                                .describeTopics(List.of(topic))
                                .allTopicNames()
                                .get()
                                .get(topic)
                                .partitions())
                        .isNotEmpty()
                        .allSatisfy(partition -> assertThat(partition.isr()).hasSize(3)));
    }

    private void awaitOutput(int nodeId, String text) {
        eventually()
                .untilAsserted(() -> assertThat(cluster.node(nodeId).output()).contains(text));
    }

    private static String get(String url) throws Exception {
        return HttpClient.newHttpClient()
                .send(HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.ofString())
                .body();
    }
}
