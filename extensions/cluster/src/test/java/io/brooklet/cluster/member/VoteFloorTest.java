package io.brooklet.cluster.member;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.cluster.peer.RaftPosition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class VoteFloorTest {
    private static final RaftGroupDefinition GROUP = new RaftGroupDefinition(5, List.of(1, 2, 3));
    private static final RaftPosition POSITION = new RaftPosition(7, 6, 80);
    private static final NodeStatus RUNNING =
            status(Map.of(5, new NodeStatus.Group(80, Optional.of(POSITION), Optional.empty())));
    private static final NodeStatus STARTING = status(Map.of(5, NodeStatus.Group.NOT_RUNNING));
    private static final NodeStatus EMPTY = status(Map.of());

    @Test
    void aNodeThatHasNotAnsweredOrHasFilesThatAreNotOpenIsWaitedFor() {
        assertThat(VoteFloor.of(GROUP, List.of(RUNNING))).isNull();
        assertThat(VoteFloor.of(GROUP, List.of(RUNNING, STARTING))).isNull();
    }

    @Test
    void twoEmptyNodesDoNotWaitForEachOther() {
        assertThat(VoteFloor.of(GROUP, List.of(RUNNING, EMPTY))).isEqualTo(POSITION);
        assertThat(VoteFloor.of(GROUP, List.of(EMPTY, EMPTY))).isEqualTo(RaftPosition.START);
    }

    @Test
    void amongFiveAnEmptyNodeDoesNotStandInForOneThatIsSilent() {
        var five = new RaftGroupDefinition(5, List.of(1, 2, 3, 4, 5));

        assertThat(VoteFloor.of(five, List.of(RUNNING, RUNNING, EMPTY))).isNull();
        assertThat(VoteFloor.of(five, List.of(RUNNING, RUNNING, RUNNING))).isEqualTo(POSITION);
    }

    private static NodeStatus status(Map<Integer, NodeStatus.Group> groups) {
        return new NodeStatus(Optional.empty(), false, groups);
    }
}
