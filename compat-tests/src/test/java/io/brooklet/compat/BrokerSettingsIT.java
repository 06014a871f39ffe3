package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Names.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawTopics;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;

class BrokerSettingsIT extends OwnBrokerScenario {
    @Override
    Map<String, String> settings(int port) {
        return Map.of(
                "node.id",
                "7",
                "auto.create.topics.enable",
                "false",
                "num.partitions",
                "3",
                "message.max.bytes",
                "2000",
                "socket.request.max.bytes",
                "100000",
                "transaction.max.timeout.ms",
                "5000");
    }

    @Test
    void theLongestTransactionTimeoutIsASetting() {
        var id = newTransactionalId();

        assertThat(id.init(5, id.initRequest().setTransactionTimeoutMs(5001)).error())
                .isEqualTo(Errors.INVALID_TRANSACTION_TIMEOUT);
        assertThat(id.init(5, id.initRequest().setTransactionTimeoutMs(5000)).error())
                .isEqualTo(Errors.NONE);
    }

    @Test
    void theNodeIdNamesTheBrokerAndLeadsItsPartitions() throws Exception {
        assertThat(clients.admin().describeCluster().nodes().get())
                .extracting(Node::id)
                .containsExactly(7);
        assertThat(topics.describe(topics.create(1).name()).partitions())
                .extracting(p -> p.leaderId(), p -> p.replicaNodes())
                .containsExactly(tuple(7, List.of(7)));
    }

    @Test
    void noRequestCreatesATopicWhenAutoCreationIsOff() {
        String name = unique("absent");

        assertError(
                wire.call(RawTopics.metadataRequest(name), 12, MetadataResponseData.class)
                        .topics()
                        .find(name)
                        .errorCode(),
                Errors.UNKNOWN_TOPIC_OR_PARTITION);

        topics.awaitEarlierChanges();
        assertError(topics.describe(name).errorCode(), Errors.UNKNOWN_TOPIC_OR_PARTITION);
    }

    @Test
    void aTopicInheritsTheBrokersDefaults() {
        String name = unique("topic");

        var result = topics.requestCreation(7, RawTopics.creatable(name, -1, Map.of()));

        int setInTheFile = 4;
        assertThat(result.configs())
                .extracting(c -> c.name(), c -> c.value(), c -> (int) c.configSource())
                .contains(tuple("max.message.bytes", "2000", setInTheFile));
        assertError(
                new RawPartition(wire, topics.await(name, 3), 2)
                        .produce(Batches.withValueOf(2000))
                        .errorCode(),
                Errors.MESSAGE_TOO_LARGE);
    }

    @Test
    void aRequestAboveTheLimitClosesItsConnectionAtOnce() {
        wire.write(ByteBuffer.allocate(Integer.BYTES).putInt(100_001).array());

        assertThat(wire.awaitDisconnect()).isTrue();
    }
}
