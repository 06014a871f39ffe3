package io.brooklet.compat;

import static io.brooklet.compat.fixture.Topologies.internal;
import static io.brooklet.compat.fixture.Topologies.reading;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.EpochMember;
import io.brooklet.compat.fixture.RawStreamsMember;
import io.brooklet.compat.fixture.Topic;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.message.StreamsGroupHeartbeatRequestData.Subtopology;
import org.apache.kafka.common.message.StreamsGroupHeartbeatResponseData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** The sticky assignor's active and standby tasks, and the endpoints that tell members where each task runs. */
class StreamsTasksIT extends EpochScenario {
    private Topic changelog;

    @BeforeParameterizedClassInvocation
    void createChangelog() {
        openConnections();
        changelog = topics.create(4);
        topics.awaitEarlierChanges();
        closeConnections();
    }

    @Test
    void tasksAreBalancedAndOnlyThoseMoveThatANewcomerNeeds() {
        Subtopology[] topology = {stateful(), reading("1", topic)};
        var a = new RawStreamsMember(group, "a", topology);
        var b = new RawStreamsMember(group, "b", topology);
        var c = new RawStreamsMember(group, "c", topology);
        EpochMember.joinInTurn(a, b);
        List<String> ofA = tasks(a.active());
        List<String> ofB = tasks(b.active());
        assertThat(List.of(ofA.size(), ofB.size())).containsExactly(4, 4);

        c.join();
        EpochMember.settle(a, b, c);

        assertThat(tasks(a.active())).isSubsetOf(ofA);
        assertThat(tasks(b.active())).isSubsetOf(ofB);
        assertThat(List.of(a, b, c)).extracting(m -> tasks(m.active()).size()).containsExactlyInAnyOrder(3, 3, 2);
        assertThat(Stream.of(a, b, c).flatMap(m -> tasks(m.active()).stream()))
                .hasSize(8)
                .doesNotHaveDuplicates();
        assertThat(List.of(a, b, c)).allMatch(m -> m.standby().isEmpty());
    }

    @Test
    void eachStatefulTaskHasItsStandbyOnAnotherMemberAndAStatelessOneHasNone() {
        group.configure(Map.of("streams.num.standby.replicas", "1"));
        var a = new RawStreamsMember(group, "a", stateful(), reading("1", other));
        var b = new RawStreamsMember(group, "b", stateful(), reading("1", other));

        EpochMember.joinInTurn(a);
        assertThat(a.standby()).isEmpty();
        b.join();
        EpochMember.settle(a, b);

        assertThat(standbys(a)).isEqualTo(b.partitions());
        assertThat(standbys(b)).isEqualTo(a.partitions()).isEqualTo(allBut(b.partitions()));
        assertThat(List.of(a, b)).noneMatch(m -> m.standby().containsKey("1"));
    }

    @Test
    void aProcessNeverHoldsTheStandbyOfItsOwnTask() {
        group.configure(Map.of("streams.num.standby.replicas", "2"));
        var a1 = member("a1").inProcess("a");
        var a2 = member("a2").inProcess("a");
        var b = member("b");

        EpochMember.joinInTurn(a1, a2, b);

        assertThat(Stream.of(a1.partitions(), a2.partitions(), standbys(a1), standbys(a2))
                        .flatMap(Set::stream))
                .containsExactlyInAnyOrder(0, 1, 2, 3);
        assertThat(standbys(b)).isEqualTo(allBut(b.partitions()));
    }

    @Test
    void aLeaversTaskGoesToTheMemberThatHasItsStandby() {
        group.configure(Map.of("streams.num.standby.replicas", "1"));
        RawStreamsMember[] members = {member("a"), member("b"), member("c"), member("d")};
        EpochMember.joinInTurn(members);
        Set<Integer> orphaned = members[3].partitions();
        var heir = Stream.of(members)
                .filter(m -> standbys(m).containsAll(orphaned))
                .findAny()
                .orElseThrow();

        members[3].leave();
        EpochMember.settle(members[0], members[1], members[2]);

        assertThat(orphaned).hasSize(1).isSubsetOf(heir.partitions());
    }

    @Test
    void aChangeOfTheNumberOfStandbysRebalancesALiveGroup() {
        var a = member("a");
        var b = member("b");
        EpochMember.joinInTurn(a, b);

        group.configure(Map.of("streams.num.standby.replicas", "1"));
        EpochMember.settle(a, b);
        assertThat(a.epoch()).isEqualTo(4);
        assertThat(standbys(a)).hasSize(2).isEqualTo(b.partitions());

        group.configure(Map.of());
        EpochMember.settle(a, b);
        assertThat(a.standby()).isEmpty();
    }

    @Test
    void aMemberWhoseEndpointEpochIsOldLearnsWhereEveryPartitionIsServed() {
        group.configure(Map.of("streams.num.standby.replicas", "1"));
        var a = member("a").servingAt(7001);
        var b = member("b").servingAt(7002);
        EpochMember.joinInTurn(a, b);

        var reply = a.call(1, a.request());

        assertThat(reply.partitionsByUserEndpoint())
                .extracting(
                        e -> e.userEndpoint().port(),
                        e -> ofSource(e.activePartitions()),
                        e -> ofSource(e.standbyPartitions()))
                .containsExactlyInAnyOrder(
                        tuple(7001, a.partitions(), b.partitions()), tuple(7002, b.partitions(), a.partitions()));
        var upToDate = a.request().setEndpointInformationEpoch(reply.endpointInformationEpoch());
        assertThat(a.call(1, upToDate).partitionsByUserEndpoint()).isNull();

        b.leave();
        EpochMember.settle(a);
        assertThat(a.call(1, upToDate.setMemberEpoch(a.epoch())).partitionsByUserEndpoint())
                .extracting(e -> e.userEndpoint().port(), e -> ofSource(e.activePartitions()))
                .containsExactly(tuple(7001, ALL));
    }

    private Subtopology stateful() {
        return reading("0", topic).setStateChangelogTopics(List.of(internal(changelog.name())));
    }

    private RawStreamsMember member(String id) {
        return new RawStreamsMember(group, id, stateful());
    }

    private static Set<Integer> standbys(RawStreamsMember member) {
        return member.standby().getOrDefault("0", Set.of());
    }

    private static List<String> tasks(Map<String, Set<Integer>> bySubtopology) {
        return bySubtopology.entrySet().stream()
                .flatMap(entry -> entry.getValue().stream().map(partition -> entry.getKey() + "_" + partition))
                .toList();
    }

    private Set<Integer> ofSource(List<StreamsGroupHeartbeatResponseData.TopicPartition> served) {
        assertThat(served).isNotEmpty().allMatch(entry -> entry.topic().equals(topic.name()));
        return served.stream().flatMap(entry -> entry.partitions().stream()).collect(Collectors.toSet());
    }
}
