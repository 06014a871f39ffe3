package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.RawMember;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.BrookletLauncher;
import io.brooklet.compat.harness.Frames;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.WireClient;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.FindCoordinatorRequestData;
import org.apache.kafka.common.message.FindCoordinatorResponseData;
import org.apache.kafka.common.message.JoinGroupResponseData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a client sees on each side of a limit. */
class LimitSettingsIT extends LimitScenario {
    private static final int IDLE_MS = 1_000;

    @ParameterizedTest
    @CsvSource({"socket.request.max.bytes, 100000", "queued.max.request.bytes, 90000"})
    void aRequestThatIsTooLargeIsRefusedOnItsFirstFourBytes(String setting, int allowedBytes) throws Exception {
        start(Map.of(setting, "100000"));
        WireClient client = connect();
        byte[] padded = Arrays.copyOf(frameOf(new ApiVersionsRequestData(), 0), Integer.BYTES + allowedBytes);
        client.write(ByteBuffer.wrap(padded).putInt(allowedBytes).array());
        assertThat(client.readFrame().getShort(Integer.BYTES)).isEqualTo(Errors.NONE.code());

        client.write(ByteBuffer.allocate(Integer.BYTES).putInt(100_001).array());

        assertThat(client.awaitDisconnect()).isTrue();
        awaitWarning("a request of 100001 bytes, and " + setting);
    }

    @Test
    void whenRequestsFillTheirMemoryTheOneThatHasStalledLongestGoes() throws Exception {
        start(Map.of("queued.max.request.bytes", "1000000", "num.network.threads", "2"));
        byte[] padded = Arrays.copyOf(frameOf(new ApiVersionsRequestData(), 0), 600_000);
        ByteBuffer.wrap(padded).putInt(padded.length - Integer.BYTES);
        WireClient stalled = connect();

        stalled.write(Arrays.copyOf(padded, padded.length - 1));

        // The first may overtake the stalled request, and so be the older.
        eventually().ignoreExceptions().until(() -> {
            try (WireClient working = broker.connect()) {
                working.write(padded);
                working.readFrame();
            }
            return broker.output().contains("exceeded queued.max.request.bytes");
        });
        assertThat(stalled.awaitDisconnect()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"max.connections", "max.connections.per.ip"})
    void oneConnectionTooManyIsClosedUntilAnotherLeaves(String setting) throws Exception {
        start(Map.of(setting, "3"));
        WireClient leaving = eventually().ignoreExceptions().until(this::servedConnection, client -> true);
        eventually().ignoreExceptions().until(this::servedConnection, client -> true);

        assertThat(connect().awaitDisconnect()).isTrue();
        awaitWarning("its " + setting + " of 3");

        leaving.close();
        eventually().ignoreExceptions().until(this::servedConnection, client -> true);
    }

    @Test
    @Tag("full")
    void aSilentConnectionIsClosedButOneThatWaitsForTheBrokerIsNot() throws Exception {
        broker = BrokerProcess.prepare(
                BrookletLauncher.jar(),
                FreePorts.next(),
                Map.of(
                        "connections.max.idle.ms", Integer.toString(IDLE_MS),
                        "group.initial.rebalance.delay.ms", Integer.toString(3 * IDLE_MS)));
        broker.start();
        // A slow start of this JVM may itself be idle for too long.
        Topic topic = eventually().ignoreExceptions().until(() -> new RawTopics(connect()).create(1), made -> true);
        WireClient fetching =
                sent(new RawPartition(null, topic, 0).fetchRequest(0).setMaxWaitMs(3 * IDLE_MS), 12);
        WireClient joining = sent(new RawMember(null, "group").joinRequest(), 3);
        long startNanos = System.nanoTime();
        WireClient silent = connect();
        WireClient stalled = connect();
        stalled.write(new byte[] {0, 0, 1, 0, 0});

        assertThat(silent.awaitDisconnect()).isTrue();
        assertThat(Duration.ofNanos(System.nanoTime() - startNanos)).isGreaterThanOrEqualTo(Duration.ofMillis(IDLE_MS));
        assertThat(stalled.awaitDisconnect()).isTrue();
        assertError(fetching.receive(FetchResponseData.class).errorCode(), Errors.NONE);
        assertError(joining.receive(JoinGroupResponseData.class).errorCode(), Errors.NONE);
        assertThat(fetching.awaitDisconnect()).isTrue();
    }

    @Test
    void aRequestMayHaveOnlySoManyElementsAndSoMuchText() throws Exception {
        start(Map.of());

        assertThat(findCoordinators(60_000, 0)
                        .receive(FindCoordinatorResponseData.class)
                        .coordinators())
                .hasSize(60_000);
        assertThat(findCoordinators(70_000, 0).awaitDisconnect()).isTrue();
        assertThat(findCoordinators(100, 30_000)
                        .receive(FindCoordinatorResponseData.class)
                        .coordinators())
                .hasSize(100);
        assertThat(findCoordinators(300, 30_000).awaitDisconnect()).isTrue();

        awaitWarning("elements in all");
    }

    private WireClient findCoordinators(int keys, int length) {
        return sent(
                new FindCoordinatorRequestData().setCoordinatorKeys(Collections.nCopies(keys, "k".repeat(length))), 4);
    }

    /** The body is encoded first, so that the connection is never silent for long. */
    private WireClient sent(ApiMessage request, int version) {
        byte[] body = Frames.encode(request, version);
        WireClient client = connect();
        var header = client.header(request.apiKey(), version);
        client.expectReplyTo(header);
        client.write(Frames.of(header, body));
        return client;
    }

    private WireClient servedConnection() {
        WireClient client = connect();
        client.call(new ApiVersionsRequestData(), 0, ApiVersionsResponseData.class);
        return client;
    }
}
