package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Names.unique;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.LeadingNode;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawMember;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.fixture.RawTransactionalId;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.fixture.Transactor;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.WireClient;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The base of every scenario class, which runs once against each broker. A test gets fresh connections. */
@Tag("scenario")
@ParameterizedClass(name = "{0}")
@MethodSource("io.brooklet.compat.fixture.Brokers#chosen")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@ExtendWith(FailureLabel.class)
abstract class Scenario {
    /** Only for the places where Brooklet differs from Kafka on purpose. */
    @Parameter
    BrokerKind kind;

    BrokerProcess broker;
    WireClient wire;
    RawTopics topics;
    Clients clients;

    private final List<WireClient> connections = new ArrayList<>();

    /** The shared broker, unless a subclass needs its own. */
    BrokerProcess openBroker(BrokerKind brokerKind) throws Exception {
        return Brokers.shared(brokerKind, spreadsLeaders());
    }

    final boolean spreadsLeaders() {
        return getClass().isAnnotationPresent(SpreadLeaders.class);
    }

    @BeforeParameterizedClassInvocation
    final void findBroker(BrokerKind brokerKind) throws Exception {
        broker = openBroker(brokerKind);
    }

    /** False for a class that leaves its broker stopped. */
    boolean connectsBeforeEachTest() {
        return true;
    }

    @BeforeEach
    final void beforeEachTest() {
        if (connectsBeforeEachTest()) {
            openConnections();
        }
    }

    final void openConnections() {
        clients = new Clients(broker.address());
        reconnect();
    }

    @AfterEach
    final void closeConnections() {
        connections.forEach(WireClient::close);
        connections.clear();
        clients.close();
    }

    @AfterParameterizedClassInvocation
    final void theBrokerReportedNoLeakAndNoBug() throws IOException {
        assertThat(broker.output()).doesNotContain("LEAK:", "This is a bug in Brooklet");
    }

    final void reconnect() {
        wire = connect();
        topics = new RawTopics(wire);
    }

    final WireClient connect() {
        return closedLater(LeadingNode.connect(broker));
    }

    final WireClient closedLater(WireClient connection) {
        connections.add(connection);
        return connection;
    }

    /** The only partition of a new topic. */
    final RawPartition newPartition() {
        return newPartition(Map.of());
    }

    final RawPartition newPartition(Map<String, String> settings) {
        return new RawPartition(wire, topics.create(unique("topic"), 1, settings), 0);
    }

    final int nodeCount() {
        return Brokers.nodeCount(kind);
    }

    /** It is 0 on a broker that is alone. In Brooklet's cluster, a partition has the epoch of its Raft group. */
    final int leaderEpochOf(String topic) {
        return nodeCount() == 1 ? 0 : topics.describe(topic).partitions().get(0).leaderEpoch();
    }

    final RawGroup newGroup() {
        return new RawGroup(wire, unique("group"));
    }

    final RawMember newMember(RawGroup group) {
        return new RawMember(connect(), group.id());
    }

    final RawTransactionalId newTransactionalId() {
        RawTransactionalId.awaitCoordinator(wire);
        return new RawTransactionalId(wire, unique("transactional"));
    }

    final Transactor newTransactor(TransactionProtocol protocol) {
        return new Transactor(protocol, newTransactionalId().start());
    }

    final long newProducerId() {
        var reply = wire.call(
                new InitProducerIdRequestData().setTransactionalId(null), 5, InitProducerIdResponseData.class);
        assertError(reply.errorCode(), Errors.NONE);
        return reply.producerId();
    }
}
