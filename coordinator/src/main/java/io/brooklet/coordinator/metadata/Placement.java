package io.brooklet.coordinator.metadata;

import io.brooklet.wire.WireReader;
import io.brooklet.wire.WireWriter;
import java.util.List;

/**
 * Where a partition of a cluster is now. While its topic assigns it other replicas, it is being reassigned.
 *
 * @param group the Raft group that replicates it
 * @param replicas that group's nodes, the preferred leader first
 * @param targetGroup the Raft group of the assigned replicas
 * @param sealTerm the group's term in which it was sealed, or 0. A sealed partition takes no requests, so that the new
 *     replicas can get its last records
 * @param epochOffset what is added to the group's epoch, so that the leader epoch rises from one group to the next
 * @param minEndOffset its end offset when it came to this group, whose Raft log has nothing below that
 */
public record Placement(
        int group, List<Integer> replicas, int targetGroup, long sealTerm, int epochOffset, long minEndOffset) {
    /** That of a new partition. */
    public static Placement in(int group, List<Integer> replicas) {
        return new Placement(group, replicas, group, 0, 0, 0);
    }

    public boolean isSealed() {
        return sealTerm > 0;
    }

    public boolean isMoving() {
        return targetGroup != group;
    }

    /** Starts, replaces or cancels a reassignment. Replicas that are only reordered stay in their group. */
    public Placement assignedTo(int newGroup, List<Integer> assigned) {
        return new Placement(
                group, newGroup == group ? assigned : replicas, newGroup, 0, unsealed().epochOffset, minEndOffset);
    }

    public Placement sealedIn(long term) {
        return new Placement(group, replicas, targetGroup, term, epochOffset, minEndOffset);
    }

    /** The epoch rises, so no later seal equals this one. */
    public Placement unsealed() {
        return isSealed() ? new Placement(group, replicas, targetGroup, 0, epochOffset + 1, minEndOffset) : this;
    }

    /** Completes the reassignment of a log that has ended at the offset, in that term of its old group. */
    public Placement moved(List<Integer> assigned, long term, long endOffset) {
        return new Placement(
                targetGroup,
                assigned,
                targetGroup,
                0,
                Math.toIntExact(epochOffset + Math.max(term, sealTerm) + 1),
                endOffset);
    }

    static Placement read(WireReader in) {
        return new Placement(in.int32(), NodeIds.read(in), in.int32(), in.int64(), in.int32(), in.int64());
    }

    void write(WireWriter out) {
        out.int32(group);
        NodeIds.write(replicas, out);
        out.int32(targetGroup);
        out.int64(sealTerm);
        out.int32(epochOffset);
        out.int64(minEndOffset);
    }
}
