package io.brooklet.compat;

import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.Feed;
import io.brooklet.compat.fixture.GroupProtocol;
import io.brooklet.compat.fixture.PollingConsumer;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.Topic;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.MemberToRemove;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.SubscriptionPattern;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Java consumer with {@code group.protocol=consumer}, while records keep coming. */
@Tag("full")
@SpreadLeaders
class JavaConsumerProtocolIT extends Scenario {
    private Topic topic;
    private String group;

    @BeforeEach
    void createTopicAndGroup() {
        topic = topics.create(6);
        group = unique("group");
    }

    @ParameterizedTest
    @ValueSource(strings = {"uniform", "range"})
    void membersComeAndGoWithoutLossRepeatsOrASecondOwner(String assignor) {
        try (var feed = new Feed(clients, topic)) {
            var first = modern("group.remote.assignor", assignor);
            Feed.awaitReading(6, first);

            var second = modern("group.remote.assignor", assignor);
            Feed.awaitReading(3, second, first);
            assertThat(first.revoked())
                    .as("only what moved was revoked")
                    .containsExactlyInAnyOrderElementsOf(second.owned());

            var third = modern("group.remote.assignor", assignor);
            Feed.awaitReading(2, third, second, first);
            first.close();
            Feed.awaitReading(3, second, third);

            feed.assertEachRecordWasReadOnce(first, second, third);
        }
        assertThat(clients.everOwnedTwice(group)).isEmpty();
    }

    @Test
    void aStaticMemberComesBackToItsPartitionsWithoutDisturbingTheOther() {
        var staying = modern("group.instance.id", "staying");
        staying.awaitOwning(6);
        var restarting = modern("group.instance.id", "restarting");
        restarting.awaitOwning(3);
        Set<Integer> owned = restarting.owned();
        int epoch = describe().epoch();

        restarting.close();
        var returned = modern("group.instance.id", "restarting");
        returned.awaitOwning(3);

        assertThat(returned.owned()).isEqualTo(owned);
        assertThat(staying.revoked()).containsExactlyInAnyOrderElementsOf(owned);
        assertThat(describe().epoch()).isEqualTo(epoch);
    }

    @Test
    void theBrokerMatchesAPatternAndRefusesOneThatIsNotRe2() {
        String prefix = unique("orders");
        new RawPartition(wire, topics.create(prefix + "-7", 1, Map.of()), 0).append(Batches.of("matched"));
        topics.awaitEarlierChanges();

        var member = clients.pollingConsumer(
                new SubscriptionPattern(prefix + "-[[:digit:]]"), settings("client.id", "pattern"));
        eventually().untilAsserted(() -> assertThat(member.values()).containsExactly("matched"));

        var refused = clients.consumer(settings("client.id", "look-ahead"));
        refused.subscribe(new SubscriptionPattern("(?!old)" + prefix));
        assertThatThrownBy(() -> Clients.read(refused, 1))
                .isInstanceOf(Errors.INVALID_REGULAR_EXPRESSION.exception().getClass());
    }

    @ParameterizedTest
    @ValueSource(strings = {"RangeAssignor", "CooperativeStickyAssignor"})
    void aGroupRollsFromTheClassicProtocolAndBackWhileItReads(String assignor) {
        var classic = Map.of(
                "group.id", group, "partition.assignment.strategy", "org.apache.kafka.clients.consumer." + assignor);
        try (var feed = new Feed(clients, topic)) {
            var old = clients.pollingConsumer(topic, classic);
            Feed.awaitReading(6, old);

            var upgraded = modern("client.id", "upgraded");
            Feed.awaitReading(3, upgraded, old);
            assertThat(describe().state()).isEqualTo("Stable");
            old.close();
            Feed.awaitReading(6, upgraded);

            var downgraded = clients.pollingConsumer(topic, classic);
            Feed.awaitReading(3, downgraded, upgraded);
            upgraded.close();
            Feed.awaitReading(6, downgraded);
            assertThat(new RawGroup(wire, group).type()).isEqualTo("classic");

            feed.assertEachRecordWasReadOnce(old, upgraded, downgraded);
        }
        assertThat(clients.everOwnedTwice(group)).isEmpty();
    }

    @Test
    void theAdminClientShowsTheGroupAndRemovesAStaticMemberThatHasGone() throws Exception {
        var member = modern("group.instance.id", "instance");
        member.awaitOwning(6);

        var described = clients.admin()
                .describeConsumerGroups(List.of(group))
                .all()
                .get()
                .get(group);
        assertThat(described.type()).isEqualTo(GroupType.CONSUMER);
        assertThat(described.members())
                .extracting(
                        m -> m.groupInstanceId().orElseThrow(),
                        m -> m.assignment().topicPartitions().size())
                .containsExactly(tuple("instance", 6));

        member.close();
        var removal = new RemoveMembersFromConsumerGroupOptions(List.of(new MemberToRemove("instance")));
        clients.admin().removeMembersFromConsumerGroup(group, removal).all().get();
        assertThat(describe().state()).isEqualTo("Empty");
    }

    private PollingConsumer modern(String setting, String value) {
        return clients.pollingConsumer(topic, settings(setting, value));
    }

    private Map<String, String> settings(String setting, String value) {
        return Map.of("group.id", group, "group.protocol", "consumer", setting, value);
    }

    private GroupProtocol.Summary describe() {
        return GroupProtocol.CONSUMER.describe(new RawGroup(wire, group));
    }
}
