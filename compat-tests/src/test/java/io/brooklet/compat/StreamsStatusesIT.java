package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Topologies.internal;
import static io.brooklet.compat.fixture.Topologies.reading;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.EpochMember;
import io.brooklet.compat.fixture.RawStreamsMember;
import io.brooklet.compat.fixture.Topic;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.message.StreamsGroupHeartbeatRequestData.CopartitionGroup;
import org.apache.kafka.common.message.StreamsGroupHeartbeatRequestData.KeyValue;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.StreamsGroupHeartbeatResponse.Status;
import org.junit.jupiter.api.Test;

/** What a Streams member is told when its heartbeat is good but something else is not. */
class StreamsStatusesIT extends EpochScenario {
    @Test
    void thereAreNoTasksWhileAnySourceIsMissing() throws Exception {
        Topic late = Topic.unknown();
        var member = new RawStreamsMember(group, "member", reading("0", topic), reading("1", late));

        member.join();
        assertNotReady(member, Status.MISSING_SOURCE_TOPICS);

        topics.create(late.name(), 1, Map.of());
        member.awaitStatuses();
        assertThat(member.active()).isEqualTo(Map.of("0", ALL, "1", Set.of(0)));

        clients.admin().deleteTopics(List.of(late.name())).all().get();
        member.awaitStatuses(Status.MISSING_SOURCE_TOPICS);
        assertThat(member.active()).isEmpty();
    }

    @Test
    void topicsThatAreJoinedMustHaveTheSameNumberOfPartitions() {
        var both = new CopartitionGroup().setSourceTopics(List.of((short) 0, (short) 1));
        var member =
                new RawStreamsMember(group, "member", reading("0", topic, other).setCopartitionGroups(List.of(both)));

        member.join();

        assertNotReady(member, Status.INCORRECTLY_PARTITIONED_TOPICS);
    }

    @Test
    void anInternalTopicThatExistsMustHaveTheRightNumberOfPartitions() {
        var member = new RawStreamsMember(
                group, "member", reading("0", topic).setStateChangelogTopics(List.of(internal(other.name()))));

        member.join();

        assertNotReady(member, Status.INCORRECTLY_PARTITIONED_TOPICS);
    }

    @Test
    void anInternalTopicThatCannotBeCreatedStaysMissing() {
        var changelog = internal(unique("changelog"))
                .setTopicConfigs(List.of(new KeyValue().setKey("cleanup.policy").setValue("never")));
        var member =
                new RawStreamsMember(group, "member", reading("0", topic).setStateChangelogTopics(List.of(changelog)));

        member.join();
        topics.awaitEarlierChanges();
        member.acknowledge();

        assertNotReady(member, Status.MISSING_INTERNAL_TOPICS);
        assertError(topics.describe(changelog.name()).errorCode(), Errors.UNKNOWN_TOPIC_OR_PARTITION);
    }

    @Test
    void aMemberWithAnOlderTopologyIsAdmittedAndToldSo() {
        var current = member("current");
        var request = current.joinRequest();
        request.topology().setEpoch(1);
        current.send(request);
        var older = member("older");

        older.join();

        assertThat(older.statuses()).containsExactly(Status.STALE_TOPOLOGY);
        assertThat(current.heartbeat().error()).isEqualTo(Errors.NONE);
        assertThat(current.statuses()).isEmpty();
    }

    @Test
    void aRequestToShutDownReachesEveryMemberUntilTheGroupIsEmpty() {
        var failing = member("failing");
        var healthy = member("healthy");
        var late = member("late");
        EpochMember.joinInTurn(failing, healthy);

        failing.send(failing.request().setMemberEpoch(-1).setShutdownApplication(true));

        healthy.heartbeat();
        late.join();
        assertThat(healthy.statuses()).containsExactly(Status.SHUTDOWN_APPLICATION);
        assertThat(late.statuses()).containsExactly(Status.SHUTDOWN_APPLICATION);

        healthy.leave();
        late.leave();
        late.join();
        assertThat(late.statuses()).isEmpty();
    }

    @Test
    void theInitialDelayHoldsBackTheFirstAssignment() {
        group.configure(Map.of("streams.initial.rebalance.delay.ms", "200"));
        var member = member("member");

        assertThat(member.join().partitions()).isEmpty();
        assertThat(member.statuses()).containsExactly(Status.ASSIGNMENT_DELAYED);

        member.awaitStatuses();
        assertThat(member.partitions()).isEqualTo(ALL);
    }

    @Test
    void aMemberThatLacksARequiredTagIsToldFromVersionOneAndStillWorks() {
        group.configure(Map.of("streams.rack.aware.assignment.tags", "zone"));
        var member = member("member");

        assertThat(member.join().partitions()).isEqualTo(ALL);

        assertThat(member.statuses()).containsExactly(Status.MISSING_CLIENT_TAGS);
        assertThat(member.call(0, member.request()).status()).isEmpty();
        var tagged = member.request()
                .setClientTags(List.of(new KeyValue().setKey("zone").setValue("a")));
        assertThat(member.call(1, tagged).status()).isEmpty();
    }

    private RawStreamsMember member(String id) {
        return new RawStreamsMember(group, id, reading("0", topic));
    }

    private void assertNotReady(RawStreamsMember member, Status status) {
        assertThat(member.statuses()).containsExactly(status);
        assertThat(member.active()).isEmpty();
        assertThat(group.describeAsStreams(1).groupState()).isEqualTo("NotReady");
    }
}
