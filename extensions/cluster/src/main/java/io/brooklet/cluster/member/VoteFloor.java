package io.brooklet.cluster.member;

import io.brooklet.cluster.peer.RaftPosition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a node with an empty data directory may have voted or acknowledged in a Raft group, on a disk that it has lost.
 * That is the furthest position of the group's other nodes. It follows no earlier leader, and votes for no shorter log.
 */
public final class VoteFloor {
    private VoteFloor() {}

    /**
     * Null until it has heard from a node of every majority that this one could have been part of.
     *
     * @param positions of the other nodes that run the group
     * @param emptyCount how many of the others have no files of the group either
     */
    public static @Nullable RaftPosition of(RaftGroupDefinition group, List<RaftPosition> positions, int emptyCount) {
        int size = group.replicas().size();
        boolean isEnough = positions.size() + emptyCount == size - 1 || positions.size() > size - group.majority();
        return isEnough ? positions.stream().reduce(RaftPosition.START, RaftPosition::max) : null;
    }

    /** The same, from the last status of each other node that has given one. */
    public static @Nullable RaftPosition of(RaftGroupDefinition group, List<NodeStatus> others) {
        var positions = new ArrayList<RaftPosition>();
        int emptyCount = 0;
        for (NodeStatus other : others) {
            NodeStatus.Group state = other.groups().get(group.number());
            if (state == null) {
                emptyCount++;
            } else {
                state.position().ifPresent(positions::add);
            }
        }
        return of(group, positions, emptyCount);
    }
}
