package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Names.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.EpochMember;
import io.brooklet.compat.fixture.GroupProtocol;
import io.brooklet.compat.fixture.RawClassicConsumer;
import io.brooklet.compat.fixture.RawConfigs;
import io.brooklet.compat.fixture.RawConsumer;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.BrokerKind;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("full")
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
                "5000",
                "group.consumer.max.size",
                "1",
                "group.streams.max.size",
                "1",
                "group.consumer.migration.policy",
                "disabled");
    }

    @Test
    void theLongestTransactionTimeoutIsASetting() {
        var id = newTransactionalId();

        assertThat(id.init(5, id.initRequest().setTransactionTimeoutMs(5001)).error())
                .isEqualTo(Errors.INVALID_TRANSACTION_TIMEOUT);
        assertThat(id.init(5, id.initRequest().setTransactionTimeoutMs(5000)).error())
                .isEqualTo(Errors.NONE);
    }

    @ParameterizedTest
    @EnumSource
    void aFullGroupRefusesANewcomerButNotAMemberThatJoinsAgain(GroupProtocol protocol) {
        RawGroup group = newGroup();
        Topic topic = topics.create(1);
        EpochMember resident = protocol.member(group, "resident", topic);
        resident.join();

        assertThat(protocol.member(group, "newcomer", topic).tryJoin().error())
                .isEqualTo(Errors.GROUP_MAX_SIZE_REACHED);
        assertThat(resident.tryJoin().error()).isEqualTo(Errors.NONE);
    }

    @Test
    void noLiveGroupChangesItsProtocolWhenMigrationIsDisabled() {
        Topic topic = topics.create(1);
        RawGroup classic = newGroup();
        new RawClassicConsumer(newMember(classic), topic).leadAlone(0);
        RawGroup modern = newGroup();
        new RawConsumer(modern, "resident", topic).join();

        assertThat(new RawConsumer(classic, "newcomer", topic).tryJoin().error())
                .isEqualTo(Errors.GROUP_ID_NOT_FOUND);
        assertError(
                new RawClassicConsumer(newMember(modern), topic)
                        .member()
                        .joinOnce(3)
                        .errorCode(),
                Errors.INCONSISTENT_GROUP_PROTOCOL);
    }

    @ParameterizedTest
    @CsvSource({
        "consumer.heartbeat.interval.ms, 5000, 250",
        "streams.heartbeat.interval.ms, 5000, 250",
        "share.heartbeat.interval.ms, 5000, 250",
        "consumer.assignment.interval.ms, 1000, 0",
        "streams.assignment.interval.ms, 1000, 0",
        "share.assignment.interval.ms, 1000, 0",
        "streams.initial.rebalance.delay.ms, 3000, 0"
    })
    void brookletsGroupsWaitLessThanKafkasUnlessToldOtherwise(String setting, String ofKafka, String ofBrooklet) {
        assertThat(newGroup().configs().from(RawConfigs.DEFAULT))
                .containsEntry(setting, kind == BrokerKind.KAFKA ? ofKafka : ofBrooklet);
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
