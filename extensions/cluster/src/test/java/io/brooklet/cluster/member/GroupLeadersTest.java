package io.brooklet.cluster.member;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.broker.replication.Leadership;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class GroupLeadersTest {
    private static final List<Integer> REPLICAS = List.of(1, 2, 3);
    private static final List<RaftGroupDefinition> GROUPS =
            List.of(new RaftGroupDefinition(0, REPLICAS), new RaftGroupDefinition(1, REPLICAS));

    private final GroupLeaders leaders = new GroupLeaders(4, 0);

    @Test
    void ofTwoNodesThatClaimToLeadTheLaterEpochCounts() {
        leaders.update(GROUPS, Map.of(1, leading(true, 5, 0), 2, leading(true, 6, 0), 3, leading(true, 4, 0)), 0);

        assertThat(leaders.of(1)).isEqualTo(new Leadership.Leader(2, 6, REPLICAS, REPLICAS));
    }

    @Test
    void aLeaderThatCannotBeReachedLeavesItsEpochAndTheRestOfItsIsr() {
        leaders.update(GROUPS, Map.of(1, leading(true, 5, 0)), 0);

        leaders.update(GROUPS, Map.of(2, new NodeStatus(broker(true), false, Map.of())), 0);

        assertThat(leaders.of(1)).isEqualTo(new Leadership.Leader(Leadership.NOBODY, 5, REPLICAS, List.of(2)));
    }

    @Test
    void aNodeThatIsStillStartingLeadsOnlyTheMetadata() {
        leaders.update(GROUPS, Map.of(1, leading(false, 5, 0)), 0);

        assertThat(List.of(leaders.of(0).nodeId(), leaders.of(1).nodeId())).containsExactly(1, Leadership.NOBODY);
    }

    @Test
    void aTermCountsOnlyOnceThisNodeHasTheMetadataThatItBeganWith() {
        leaders.update(GROUPS, Map.of(1, leading(true, 5, 10)), 9);
        assertThat(leaders.of(1)).isEqualTo(new Leadership.Leader(Leadership.NOBODY, 0, REPLICAS, List.of()));

        leaders.update(GROUPS, Map.of(1, leading(true, 5, 10)), 10);
        assertThat(leaders.of(1).nodeId()).isEqualTo(1);
    }

    private static NodeStatus leading(boolean isServing, int epoch, long metadataOffset) {
        var group = new NodeStatus.Group(
                0, Optional.empty(), Optional.of(new NodeStatus.Lead(epoch, metadataOffset, REPLICAS)));
        return new NodeStatus(broker(isServing), false, Map.of(0, group, 1, group));
    }

    private static Optional<Leadership.Node> broker(boolean isServing) {
        return isServing ? Optional.of(new Leadership.Node(0, null, Map.of())) : Optional.empty();
    }
}
