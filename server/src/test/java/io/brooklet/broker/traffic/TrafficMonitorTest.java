package io.brooklet.broker.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.server.ServerCase;
import io.brooklet.time.Clock;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.ApiKey;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;

class TrafficMonitorTest extends ServerCase {
    private static final InetSocketAddress REMOTE = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);

    @Test
    void aConnectionShowsItsClientAndItsParkedFetch() throws Exception {
        start();
        createTopic("orders", 1);
        var consumer = consumer("client.id=shop", "fetch.max.wait.ms=20000");
        consumer.assign(List.of(new TopicPartition("orders", 0)));

        eventually()
                .until(() -> consumer.poll(Duration.ofMillis(10)).isEmpty()
                        && !withPendingFetch().isEmpty());

        ConnectionView view = withPendingFetch().get(0);
        assertThat(view.clientId()).isEqualTo("shop");
        assertThat(view.principal()).isEqualTo("User:ANONYMOUS");
        assertThat(view.listener()).isEqualTo("PLAINTEXT");
        assertThat(view.softwareName()).isEqualTo("apache-kafka-java");
        assertThat(view.softwareVersion()).matches("[0-9]+\\.[0-9]+\\.[0-9]+");
        assertThat(view.closedAtMs()).isNull();
        assertThat(view.calls().get(0).api()).isEqualTo(ApiKey.API_VERSIONS);

        write("orders", "a");
        eventually()
                .until(() -> requireNonNull(instance.traffic().connection(view.id())).calls().stream()
                        .anyMatch(call -> call.api() == ApiKey.FETCH && !call.pending()));
    }

    @Test
    void trafficPushesOutOldRequestsButNoErrorAndEveryByteIsCounted() throws Exception {
        start();
        Socket socket = connect();
        int sentBytes = 0;
        for (int i = 0; i < 20; i++) {
            sentBytes += askForVersions(socket, i < 2 ? 99 : 0);
        }

        ConnectionView view = instance.traffic().connections().get(0);

        assertThat(view.remote().port()).isEqualTo(socket.getLocalPort());
        assertThat(view.requests()).isEqualTo(20);
        assertThat(view.bytesIn()).isEqualTo(20 * 14);
        assertThat(view.bytesOut()).isEqualTo(sentBytes);
        assertThat(view.calls())
                .hasSize(ConnectionTrace.MAX_CALLS)
                .allMatch(call -> call.errors().isEmpty());
        assertThat(view.problems())
                .extracting(ConnectionError::api, ConnectionError::text, ConnectionError::count)
                .containsExactly(tuple(ApiKey.API_VERSIONS, "UNSUPPORTED_VERSION", 2L));
    }

    @Test
    void aConnectionThatTheBrokerClosedIsKeptWithTheReasonThroughARestart() throws Exception {
        start();
        Socket socket = connect();
        socket.getOutputStream().write("GET ".getBytes(UTF_8));
        assertThat(socket.getInputStream().read()).isEqualTo(-1);

        controls.restart();

        eventually().until(() -> instance.traffic().connections().get(0).closedAtMs() != null);
        assertThat(problems()).containsExactly("it speaks HTTP, and this is the port for Kafka clients");
    }

    @Test
    void aFailedLoginIsAProblemThatShowsNoPassword() throws Exception {
        String module = "org.apache.kafka.common.security.plain.PlainLoginModule required ";
        start(
                "listeners=SASL_PLAINTEXT://localhost:0",
                "sasl.enabled.mechanisms=PLAIN",
                "listener.name.sasl_plaintext.plain.sasl.jaas.config=" + module + "user_ada=\"secret\";");
        var admin = admin(
                "security.protocol=SASL_PLAINTEXT",
                "sasl.mechanism=PLAIN",
                "sasl.jaas.config=" + module + "username=\"ada\" password=\"mistyped\";");

        assertThatThrownBy(() -> admin.listTopics().names().get()).hasMessageContaining("SaslAuthenticationException");

        eventually()
                .untilAsserted(() -> assertThat(problems())
                        .contains("SASL_AUTHENTICATION_FAILED")
                        .anyMatch(text -> text.contains("Authentication with PLAIN failed")));
        assertThat(instance.traffic().connections())
                .allMatch(view -> view.principal() == null)
                .anyMatch(view -> String.valueOf(view.failure()).contains("Authentication with PLAIN failed"));
        assertThat(instance.traffic().connections().toString()).doesNotContain("mistyped");
    }

    @Test
    void aRequestThatEndsItsConnectionIsMarked() throws Exception {
        start();
        Socket socket = connect();
        socket.getOutputStream().write(HexFormat.of().parseHex("0000000a0003006300000001ffff"));
        assertThat(socket.getInputStream().read()).isEqualTo(-1);

        ConnectionView view = instance.traffic().connections().get(0);
        assertThat(view.calls())
                .extracting(RequestSummary::api, RequestSummary::disconnected)
                .containsExactly(tuple(ApiKey.METADATA, true));
        assertThat(view.failure()).contains("version 99 of Metadata");
    }

    @Test
    void aClientThatLogsInWhereNobodyAsksHasFailedThoughItIsTheOneToLeave() throws Exception {
        start();
        var admin = admin(
                "security.protocol=SASL_PLAINTEXT",
                "sasl.mechanism=PLAIN",
                "sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username=a password=b;");

        assertThatThrownBy(() -> admin.listTopics().names().get()).hasMessageContaining("IllegalSaslStateException");

        eventually()
                .untilAsserted(() -> assertThat(instance.traffic().connections())
                        .extracting(ConnectionView::failure)
                        .contains("it tried to log in with SASL, which this listener does not use"));
    }

    @Test
    void anErrorNamesTheTopicsThatItIsAboutAndNoOthers() throws Exception {
        start();
        createTopic("small", 1, "max.message.bytes=100");
        var admin = admin();
        var absent = new ConfigResource(ConfigResource.Type.TOPIC, "absent");
        var tooLarge = new ProducerRecord<String, String>("small", "x".repeat(200));
        for (Future<?> refused : List.of(
                admin.describeTopics(List.of("small", "missing")).allTopicNames(),
                admin.describeConfigs(List.of(absent)).all(),
                admin.deleteTopics(List.of("a", "b", "c", "d", "e", "f", "g")).all(),
                producer().send(tooLarge))) {
            assertThatThrownBy(refused::get).isInstanceOf(ExecutionException.class);
        }
        producer("acks=0").send(tooLarge).get();

        eventually()
                .untilAsserted(() -> assertThat(instance.traffic().connections())
                        .flatExtracting(ConnectionView::problems)
                        .filteredOn(problem -> problem.api() != null)
                        .extracting(
                                ConnectionError::api,
                                ConnectionError::text,
                                problem -> problem.topics().get(problem.topics().size() - 1),
                                problem -> problem.topics().size())
                        .containsExactlyInAnyOrder(
                                tuple(ApiKey.DESCRIBE_TOPIC_PARTITIONS, "UNKNOWN_TOPIC_OR_PARTITION", "missing", 1),
                                tuple(ApiKey.DESCRIBE_CONFIGS, "UNKNOWN_TOPIC_OR_PARTITION", "absent", 1),
                                tuple(ApiKey.DELETE_TOPICS, "UNKNOWN_TOPIC_OR_PARTITION", "2 more", 6),
                                tuple(ApiKey.PRODUCE, "MESSAGE_TOO_LARGE", "small-0", 1),
                                tuple(ApiKey.PRODUCE, "MESSAGE_TOO_LARGE", "small-0", 1)));
    }

    @Test
    void ofTheClosedThoseWithProblemsStayButNeverCrowdOutTheNewest() {
        var traffic = new TrafficMonitor(Clock.SYSTEM);
        for (int i = 0; i < 200; i++) {
            ConnectionTrace trace = traffic.connect("PLAINTEXT", REMOTE);
            if (i < 100) {
                trace.drop("it was rude");
            }
            trace.close();
        }

        assertThat(traffic.connections())
                .extracting(ConnectionView::id)
                .containsExactlyElementsOf(
                        LongStream.concat(LongStream.rangeClosed(61, 100), LongStream.rangeClosed(191, 200))
                                .boxed()
                                .toList());
        assertThat(traffic.connection(1)).isNull();
    }

    @Test
    void whatAClientChoosesIsBounded() {
        ConnectionTrace trace = new TrafficMonitor(Clock.SYSTEM).connect("PLAINTEXT", REMOTE);
        String huge = "x".repeat(30_000);
        trace.nameSoftware(huge, huge);
        for (ApiKey api : ApiKey.values()) {
            trace.end(
                    new ConnectionTrace.Entry(api, 0, 0, 1, Set.of(ErrorCode.INVALID_REQUEST), Map.of(), false),
                    huge,
                    huge,
                    1,
                    1);
        }
        trace.drop(huge);

        assertThat(trace.view().problems()).hasSize(ConnectionTrace.MAX_PROBLEMS);
        assertThat(trace.view().toString()).doesNotContain("x".repeat(501));
    }

    @Test
    void aRequestFallsInTheFirstBucketThatHoldsIt() {
        var tally = new ApiStats();
        for (long nanos : new long[] {100_000, 100_001, 250_000, 31_000_000_000L}) {
            tally.add(nanos, Set.of());
        }

        assertThat(tally.buckets())
                .containsEntry(0.0001, 1L)
                .containsEntry(0.00025, 2L)
                .containsEntry(30.0, 0L)
                .containsEntry(Double.POSITIVE_INFINITY, 1L);
        assertThat(tally.totalNanos()).isEqualTo(31_000_450_001L);
    }

    /** Sends 14 bytes, and returns the size of the reply. */
    private static int askForVersions(Socket socket, int version) throws IOException {
        socket.getOutputStream().write(HexFormat.of().parseHex("0000000a0012%04x00000001ffff".formatted(version)));
        var in = new DataInputStream(socket.getInputStream());
        return Integer.BYTES + in.readNBytes(in.readInt()).length;
    }

    private List<ConnectionView> withPendingFetch() {
        return instance.traffic().connections().stream()
                .filter(view -> view.calls().stream().anyMatch(call -> call.api() == ApiKey.FETCH && call.pending()))
                .toList();
    }

    private List<String> problems() {
        return instance.traffic().connections().stream()
                .flatMap(view -> view.problems().stream())
                .map(ConnectionError::text)
                .toList();
    }
}
