package io.brooklet.cluster.placement;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.broker.settings.QuorumVoters;
import io.brooklet.coordinator.metadata.ClusterLayout;
import io.brooklet.coordinator.metadata.MetadataRecord;
import io.brooklet.coordinator.metadata.MetadataStateMachine;
import io.brooklet.coordinator.metadata.Placement;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.shard.Proposal;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.time.ManualTime;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.Uuid;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GroupPlacerTest {
    private static final List<Integer> VOTERS = List.of(1, 2, 3);

    private final ManualTime time = new ManualTime(0);
    private final Random random = new Random(1);
    private final GroupPlacer placer = new GroupPlacer(VOTERS, false);
    private final NodeRegistry registry = new NodeRegistry(placer, 7);
    private final MetadataStateMachine machine = new MetadataStateMachine(random, placer);
    private final List<StoredRecord> log = new ArrayList<>();

    @Test
    void partitionsWithTheSameNodesAndLeaderShareAGroup() {
        registerUpTo(4);

        Topic topic = value(
                create("orders", List.of(List.of(1, 2, 3), List.of(1, 3, 2), List.of(2, 1, 3), List.of(1, 2, 4))));

        assertThat(topic.placements()).map(Placement::group).containsExactly(1, 1, 2, 3);
        assertThat(topic.placements()).map(Placement::replicas).isEqualTo(topic.replicas());
    }

    @Test
    void validatingCreatesNoGroup() {
        registerUpTo(3);

        run((same, step) -> machine.create(step, "orders", definition(List.of(VOTERS)), true));

        assertThat(machine.layout().groups()).isEmpty();
    }

    @Test
    void aReassignmentKeepsThePartitionInItsGroupAndReorderingNeedsNoMove() {
        registerUpTo(4);
        Topic topic = value(create("orders", List.of(VOTERS, VOTERS)));

        Topic changed = value(reassign(topic, List.of(List.of(4, 2, 3), List.of(1, 3, 2))));

        assertThat(changed.placements())
                .containsExactly(new Placement(1, VOTERS, 2, 0, 0, 0), Placement.in(1, List.of(1, 3, 2)));
        assertThat(List.of(machine.partitionCountOf(1), machine.partitionCountOf(2)))
                .containsExactly(2, 1);
    }

    @Test
    void cancellingLiftsASealWithANewEpochAndOtherChangesKeepIt() {
        registerUpTo(4);
        Topic moving = value(reassign(value(create("orders", List.of(VOTERS))), List.of(List.of(4, 2, 3))));
        Topic sealed = moving.placed(
                moving.replicas(), List.of(moving.placements().get(0).sealedIn(4)));
        machine.replay(new MetadataRecord.TopicPut(sealed).encode());

        Topic configured = run((same, step) -> machine.configure(step, sealed, Map.of("segment.ms", "5")));
        Topic grown =
                value(run((same, step) -> machine.grow(step, configured, 2, List.of(List.of(4, 2, 3), VOTERS), false)));
        assertThat(grown.placements()).startsWith(sealed.placements().get(0));

        assertThat(value(reassign(grown, List.of(VOTERS, VOTERS))).placements())
                .startsWith(new Placement(1, VOTERS, 1, 0, 1, 0));
    }

    @Test
    void aNodesGroupsAreBoundedAndEmptyOnesMakeRoom() {
        registerUpTo(12);
        var lists = new ArrayList<List<Integer>>();
        for (int second = 2; second <= 12; second++) {
            for (int third = second + 1; third <= 12; third++) {
                lists.add(List.of(1, second, third));
            }
        }
        Topic full = value(create("full", lists.subList(0, GroupPlacer.MAX_GROUPS_PER_NODE)));
        List<List<Integer>> oneMore = List.of(lists.get(GroupPlacer.MAX_GROUPS_PER_NODE));

        assertThat(create("more", oneMore).errorMessage())
                .startsWith("Node 1 would be in more than 50 different replica lists");
        assertThat(machine.layout().groups()).hasSize(GroupPlacer.MAX_GROUPS_PER_NODE);

        run((same, step) -> machine.delete(step, full));
        assertThat(value(create("more", oneMore)).placements())
                .map(Placement::group)
                .containsExactly(GroupPlacer.MAX_GROUPS_PER_NODE + 1);
        assertThat(machine.layout().groups()).hasSize(1);
    }

    @Test
    void aNodeCanLeaveOnlyWithoutAVoteOrReplicasAndThenGetsNone() {
        registerUpTo(4);
        Topic topic = value(create("orders", List.of(List.of(4, 1, 2))));

        assertThat(unregister(3).errorMessage()).contains("controller.quorum.voters");
        assertThat(unregister(4).errorMessage()).contains("still has replicas");
        run((same, step) -> machine.delete(step, topic));
        assertThat(unregister(4)).isEqualTo(Result.ok(4));

        assertThat(machine.layout().groups()).isEmpty();
        assertThat(create("orders", List.of(List.of(4, 1, 2))).errorCode())
                .isEqualTo(ErrorCode.INVALID_REPLICA_ASSIGNMENT);
    }

    @Test
    void aNodeWithANewDirectoryMayHaveVotedInEveryGroupThatExists() {
        registerUpTo(3);
        create("orders", List.of(VOTERS));

        register(2, new Uuid(2, 2));
        register(3, new Uuid(3, 9));

        assertThat(machine.layout().nodes().values())
                .map(ClusterLayout.Registration::firstNewGroup)
                .containsExactly(1, 1, 2);
    }

    @Test
    void aClusterHasABoundedNumberOfNodes() {
        registerUpTo(QuorumVoters.MAX_NODES);

        assertThat(register(99, new Uuid(9, 9)).errorCode()).isEqualTo(ErrorCode.POLICY_VIOLATION);
        assertThat(register(4, new Uuid(9, 9))).isEqualTo(Result.ok(4));
    }

    @Test
    void theFirstRegistrationPlacesTopicsFromAnEarlierClusterOnEveryVoterByTheirNames() {
        machine.replay(new MetadataRecord.LayoutPut(ClusterLayout.empty(2).withGroup(List.of(7, 8, 9))).encode());
        var old = new Topic(
                "a",
                new Uuid(1, 1),
                2,
                Map.of(),
                List.of(List.of(7, 8, 9), List.of(7, 8, 9)),
                Collections.nCopies(2, new Placement(1, List.of(7, 8, 9), 1, 0, 5, 100)));
        machine.replay(new MetadataRecord.TopicPut(old).encode());

        registerUpTo(1);

        assertThat(value(machine.find("a")).placements())
                .containsExactly(Placement.in(2, List.of(2, 3, 1)), Placement.in(3, List.of(3, 1, 2)));
        assertThat(machine.layout().groups().keySet()).containsExactly(1, 2, 3);
    }

    @Test
    void theRecordsGiveAnotherMachineTheSameState() {
        registerUpTo(4);
        Topic moving = value(reassign(value(create("orders", List.of(VOTERS))), List.of(List.of(4, 2, 3))));

        var other = new MetadataStateMachine(random);
        log.forEach(other::replay);

        assertThat(other.topics()).containsExactly(moving);
        assertThat(other.layout().nodes().get(4))
                .isEqualTo(new ClusterLayout.Registration(new Uuid(4, 4), 1, "host", 9004, "rack"));
        assertThat(other.layout().groups()).isEqualTo(Map.of(1, VOTERS, 2, List.of(4, 2, 3)));
    }

    private void registerUpTo(int lastId) {
        IntStream.rangeClosed(1, lastId).forEach(id -> value(register(id, new Uuid(id, id))));
    }

    private Result<Integer> register(int id, Uuid directoryId) {
        return run((same, step) -> registry.register(
                machine, step, id, new ClusterLayout.Registration(directoryId, 0, "host", 9000 + id, "rack")));
    }

    private Result<Integer> unregister(int id) {
        return run((same, step) -> registry.unregister(machine, step, id));
    }

    private Result<Topic> create(String name, List<List<Integer>> replicas) {
        return run((same, step) -> machine.create(step, name, definition(replicas), false));
    }

    private Result<Topic> reassign(Topic topic, List<List<Integer>> replicas) {
        return run((same, step) -> machine.reassign(step, topic, replicas));
    }

    private <T> T run(BiFunction<MetadataStateMachine, Step, T> operation) {
        Proposal<T> proposal = Proposal.of(machine, time, operation);
        log.addAll(proposal.records());
        return proposal.answer();
    }

    private static Result<MetadataStateMachine.TopicDefinition> definition(List<List<Integer>> replicas) {
        return Result.ok(new MetadataStateMachine.TopicDefinition(replicas.size(), Map.of(), replicas));
    }

    private static <T> T value(Result<T> result) {
        assertThat(result.errorMessage()).isNull();
        return ((Result.Ok<T>) result).value();
    }
}
