package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Topologies.internal;
import static io.brooklet.compat.fixture.Topologies.reading;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.GroupProtocol;
import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawStreamsMember;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.fixture.Versions;
import io.brooklet.compat.harness.WireClient;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.message.StreamsGroupDescribeResponseData;
import org.apache.kafka.common.message.StreamsGroupDescribeResponseData.Assignment;
import org.apache.kafka.common.message.StreamsGroupDescribeResponseData.Member;
import org.apache.kafka.common.message.StreamsGroupHeartbeatRequestData.KeyValue;
import org.apache.kafka.common.message.StreamsGroupHeartbeatRequestData.TaskOffset;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

class DescribeStreamsGroupsIT extends EpochScenario {
    @ParameterizedTest
    @Versions(ApiKeys.STREAMS_GROUP_DESCRIBE)
    void everyVersionShowsTheGroupAndAllThatItsMemberSaid(int version) {
        var member = new RawStreamsMember(group, "member", reading("0", topic))
                .inProcess("process")
                .servingAt(7001);
        member.asInstance("instance");
        member.send(member.joinRequest()
                .setRackId("rack")
                .setClientTags(List.of(new KeyValue().setKey("zone").setValue("a"))));
        member.send(member.request().setTaskOffsets(offsetOfTaskOne(5)).setTaskEndOffsets(offsetOfTaskOne(9)));

        var described = group.describeAsStreams(version);

        assertThat(described)
                .extracting(
                        g -> g.groupId(),
                        g -> g.groupState(),
                        g -> g.groupEpoch(),
                        g -> g.assignmentEpoch(),
                        g -> g.assignorName())
                .containsExactly(group.id(), "Stable", 2, 2, version == 0 ? null : "sticky");
        assertThat(described.members()).singleElement().satisfies(m -> {
            assertThat(List.of(m.memberId(), m.instanceId(), m.rackId(), m.processId(), m.clientId(), m.clientHost()))
                    .containsExactly("member", "instance", "rack", "process", WireClient.CLIENT_ID, "/127.0.0.1");
            assertThat(m.userEndpoint().port()).isEqualTo(7001);
            assertThat(m.clientTags()).extracting(t -> t.key(), t -> t.value()).containsExactly(tuple("zone", "a"));
            assertThat(m.taskOffsets())
                    .extracting(t -> t.partition(), t -> t.offset())
                    .containsExactly(tuple(1, 5L));
            assertThat(m.taskEndOffsets()).extracting(t -> t.offset()).containsExactly(9L);
            assertThat(m.isClassic()).isFalse();
            assertThat(m.assignment().activeTasks())
                    .extracting(t -> t.subtopologyId(), t -> Set.copyOf(t.partitions()))
                    .containsExactly(tuple("0", ALL));
        });
    }

    @Test
    void theTopologyHasTheCountsThatTheBrokerChoseAndOutlivesTheMembers() {
        String repartition = unique("repartition");
        String changelog = unique("changelog");
        var member = new RawStreamsMember(
                group,
                "member",
                reading("0", topic).setRepartitionSinkTopics(List.of(repartition)),
                reading("1")
                        .setRepartitionSourceTopics(List.of(internal(repartition)))
                        .setStateChangelogTopics(List.of(internal(changelog))));
        member.join();
        member.awaitStatuses();

        member.leave();

        assertThat(group.describeAsStreams(1).topology().subtopologies())
                .extracting(
                        s -> s.subtopologyId(),
                        s -> s.sourceTopics(),
                        s -> s.repartitionSinkTopics(),
                        s -> counts(s.repartitionSourceTopics()),
                        s -> counts(s.stateChangelogTopics()))
                .containsExactlyInAnyOrder(
                        tuple("0", List.of(topic.name()), List.of(repartition), Map.of(), Map.of()),
                        tuple("1", List.of(), List.of(), Map.of(repartition, 4), Map.of(changelog, 4)));
    }

    @Test
    void theTargetRunsAheadOfTheAssignmentDuringARebalance() {
        members(GroupProtocol.STREAMS);
        first.join();
        second.join();

        assertThat(group.describeAsStreams(1).members())
                .extracting(
                        Member::memberId,
                        Member::memberEpoch,
                        m -> size(m.assignment()),
                        m -> size(m.targetAssignment()))
                .containsExactlyInAnyOrder(tuple("first", 2, 4, 2), tuple("second", 3, 0, 2));
    }

    @Test
    void theAdminClientCanReadAGroupThatIsNotReady() throws Exception {
        Topic missing = Topic.unknown();
        new RawStreamsMember(group, "member", reading("0", missing)).join();

        var described = clients.admin()
                .describeStreamsGroups(List.of(group.id()))
                .all()
                .get()
                .get(group.id());

        assertThat(described.groupState()).isEqualTo(GroupState.NOT_READY);
        assertThat(described.subtopologies())
                .flatExtracting(s -> s.sourceTopics())
                .containsExactly(missing.name());
    }

    @Test
    void anUnknownGroupIsNotFoundAndAnEmptyIdIsInvalid() {
        assertError(group.describeAsStreams(1).errorCode(), Errors.GROUP_ID_NOT_FOUND);
        assertError(new RawGroup(wire, "").describeAsStreams(1).errorCode(), Errors.INVALID_GROUP_ID);
    }

    private static List<TaskOffset> offsetOfTaskOne(long offset) {
        return List.of(new TaskOffset().setSubtopologyId("0").setPartition(1).setOffset(offset));
    }

    private static Map<String, Integer> counts(List<StreamsGroupDescribeResponseData.TopicInfo> internal) {
        return internal.stream().collect(Collectors.toMap(t -> t.name(), t -> t.partitions()));
    }

    private static int size(Assignment assignment) {
        return assignment.activeTasks().stream()
                .mapToInt(t -> t.partitions().size())
                .sum();
    }
}
