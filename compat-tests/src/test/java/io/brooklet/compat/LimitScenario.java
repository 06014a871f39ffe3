package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Names;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.BrookletLauncher;
import io.brooklet.compat.harness.Frames;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.WireClient;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** The base of tests that press one Brooklet each, by default with a heap of 128 MB, while an ordinary client uses it. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class LimitScenario {
    static final int MB = 1 << 20;

    BrokerProcess broker;
    WireClient wire;

    private final List<AutoCloseable> connections = new ArrayList<>();
    private RawPartition ordinary;

    final void start(Map<String, String> settings) throws Exception {
        start(BrookletLauncher.jar(), FreePorts.next(), settings);
    }

    final void start(BrookletLauncher launcher, int port, Map<String, String> settings) throws Exception {
        broker = BrokerProcess.prepare(launcher, port, settings);
        broker.start();
        wire = connect();
        ordinary = newPartition(Map.of());
    }

    @AfterEach
    final void theBrokerReportedNoLeakAndNoBug() throws Exception {
        for (AutoCloseable connection : connections) {
            connection.close();
        }
        try (BrokerProcess stopping = broker) {
            assertThat(stopping.output().lines())
                    .isNotEmpty()
                    .noneMatch(line -> line.matches(".*(LEAK:|This is a bug|Error\\b|Exception).*"));
        }
    }

    final WireClient connect() {
        return closedLater(broker.connect());
    }

    final <T extends AutoCloseable> T closedLater(T connection) {
        connections.add(connection);
        return connection;
    }

    final RawPartition newPartition(Map<String, String> settings) {
        return new RawPartition(wire, newTopic(1, settings), 0);
    }

    final Topic newTopic(int partitions, Map<String, String> settings) {
        var topics = new RawTopics(wire);
        String name = Names.unique("topic");
        assertError(
                topics.requestCreation(7, RawTopics.creatable(name, partitions, settings))
                        .errorCode(),
                Errors.NONE);
        return new Topic(name, topics.describe(name).topicId());
    }

    final byte[] frameOf(ApiMessage request, int version) {
        return Frames.of(wire.header(request.apiKey(), version), Frames.encode(request, version));
    }

    /** It writes, reads and commits on the connection that it has had from the start. */
    final void assertAnOrdinaryClientWorks() {
        String value = Names.unique("value") + "x".repeat(20_000);
        long offset = ordinary.append(Batches.of(value));
        assertThat(Batches.values(ordinary.fetch(offset))).containsExactly(value);
        assertThat(new RawGroup(wire, "ordinary").commit(ordinary.topic(), 0, offset))
                .isEqualTo(Errors.NONE);
    }

    final void awaitWarning(String words) {
        eventually().until(() -> {
            assertAnOrdinaryClientWorks();
            return broker.output().contains(words);
        });
    }

    final void assertNobodyWasClosed() throws IOException {
        assertThat(broker.output()).doesNotContain("Closed the connection");
    }
}
