package io.brooklet.compat;

import static io.brooklet.compat.fixture.Topologies.internal;
import static io.brooklet.compat.fixture.Topologies.reading;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.brooklet.compat.fixture.RawStreamsMember;
import io.brooklet.compat.fixture.Versions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.common.message.StreamsGroupHeartbeatRequestData;
import org.apache.kafka.common.message.StreamsGroupHeartbeatRequestData.Subtopology;
import org.apache.kafka.common.message.StreamsGroupHeartbeatRequestData.TaskIds;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The form of StreamsGroupHeartbeat, and the topologies that no broker can run. */
class StreamsHeartbeatIT extends EpochScenario {
    private RawStreamsMember member;

    @BeforeEach
    void createMember() {
        member = new RawStreamsMember(group, "member", reading("0", topic));
    }

    @ParameterizedTest
    @Versions(ApiKeys.STREAMS_GROUP_HEARTBEAT)
    void everyVersionJoinsHeartbeatsAndLeaves(int version) {
        var joined = member.call(version, member.joinRequest());

        assertThat(joined.memberId()).isEqualTo("member");
        assertThat(member.active()).isEqualTo(Map.of("0", ALL));
        assertThat(List.of(joined.status(), joined.standbyTasks(), joined.warmupTasks()))
                .allMatch(List::isEmpty);
        assertThat(joined.taskOffsetIntervalMs()).isEqualTo(60_000);
        assertThat(joined.acceptableRecoveryLag()).isEqualTo(version == 0 ? -1 : 10_000);
        assertThat(joined.topologyDescriptionRequired()).isFalse();
        assertThat(member.call(version, member.request()).memberEpoch()).isEqualTo(2);
        assertThat(member.call(version, member.request().setMemberEpoch(-1)).memberEpoch())
                .isEqualTo(-1);
    }

    static Stream<Arguments> badJoins() {
        var task = List.of(new TaskIds().setSubtopologyId("0").setPartitions(List.of(0)));
        return Stream.of(
                invalid("an empty group id", r -> r.setGroupId("")),
                invalid("an empty member id", r -> r.setMemberId("")),
                invalid("an empty instance id", r -> r.setInstanceId("")),
                invalid("an empty rack", r -> r.setRackId("")),
                invalid("no rebalance timeout", r -> r.setRebalanceTimeoutMs(-1)),
                invalid("no list of active tasks", r -> r.setActiveTasks(null)),
                invalid("an active task", r -> r.setActiveTasks(task)),
                invalid("a standby task", r -> r.setStandbyTasks(task)),
                invalid("a warm-up task", r -> r.setWarmupTasks(task)),
                invalid("no topology", r -> r.setTopology(null)),
                invalid(
                        "a static leave with no instance id",
                        r -> r.setMemberEpoch(-2).setTopology(null)),
                invalid("an epoch below -2", r -> r.setMemberEpoch(-3).setTopology(null)),
                invalid("a source pattern", r -> subtopology(r).setSourceTopicRegex(List.of("orders.*"))));
    }

    private static Arguments invalid(String name, Consumer<StreamsGroupHeartbeatRequestData> flaw) {
        return arguments(named(name, flaw));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("badJoins")
    void aBadJoinIsInvalidAndCreatesNoGroup(Consumer<StreamsGroupHeartbeatRequestData> flaw) {
        var request = member.joinRequest();
        flaw.accept(request);

        assertThat(member.send(request).error()).isEqualTo(Errors.INVALID_REQUEST);
        assertThat(group.type()).isEqualTo("none");
    }

    static Stream<Named<UnaryOperator<Subtopology>>> badTopologies() {
        return Stream.of(
                named(
                        "a changelog with a partition count",
                        s -> s.setStateChangelogTopics(
                                List.of(internal("counted").setPartitions(3)))),
                named("an illegal topic name", s -> s.setSourceTopics(List.of("a b"))),
                named("one of Kafka's own topics", s -> s.setSourceTopics(List.of("__consumer_offsets"))),
                named("no source", s -> s.setSourceTopics(List.of())),
                named(
                        "a repartition topic that nobody writes",
                        s -> s.setRepartitionSourceTopics(List.of(internal("unwritten")))),
                named(
                        "a loop with no way in",
                        s -> s.setSourceTopics(List.of())
                                .setRepartitionSourceTopics(List.of(internal("loop")))
                                .setRepartitionSinkTopics(List.of("loop"))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("badTopologies")
    void aBadTopologyIsRefusedAndCreatesNoGroup(UnaryOperator<Subtopology> flaw) {
        var joiner = new RawStreamsMember(group, "joiner", flaw.apply(reading("0", topic)));

        assertThat(joiner.tryJoin().error()).isEqualTo(Errors.STREAMS_INVALID_TOPOLOGY);
        assertThat(group.type()).isEqualTo("none");
    }

    @Test
    void aMembersBadHeartbeatChangesNothing() {
        member.join();
        var before = group.describeAsStreams(1);

        assertThat(List.of(
                        member.request().setTopology(member.joinRequest().topology()),
                        member.request().setActiveTasks(List.of()),
                        member.reporting(Map.of("0", Set.of(4)), Map.of()),
                        member.reporting(Map.of(), Map.of("unknown", Set.of(0)))))
                .allSatisfy(request -> assertThat(
                                member.send(request.setRackId("rack")).error())
                        .isEqualTo(Errors.INVALID_REQUEST));

        assertThat(group.describeAsStreams(1)).isEqualTo(before);
    }

    @Test
    void theTopologyOfAGroupCannotBeReplaced() {
        member.join();
        var before = group.describeAsStreams(1);
        var newer = new RawStreamsMember(group, "newer", reading("0", other));
        var atNextEpoch = newer.joinRequest();
        atNextEpoch.topology().setEpoch(1);

        assertThat(newer.tryJoin().error()).isEqualTo(Errors.INVALID_REQUEST);
        assertThat(newer.send(atNextEpoch).error()).isEqualTo(Errors.INVALID_REQUEST);

        assertThat(group.describeAsStreams(1)).isEqualTo(before);
    }

    private static Subtopology subtopology(StreamsGroupHeartbeatRequestData request) {
        return request.topology().subtopologies().get(0);
    }
}
