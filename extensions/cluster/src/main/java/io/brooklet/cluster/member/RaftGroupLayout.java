package io.brooklet.cluster.member;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.wire.TopicPartition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Maps partitions to Raft groups: one group for the metadata, and one per node, with that node as preferred leader. The
 * mapping is part of the on-disk format.
 */
public record RaftGroupLayout(List<Integer> nodeIds) {
    public static final int METADATA_GROUP = 0;

    public int groupCount() {
        return 1 + nodeIds.size();
    }

    /** A topic's partitions are assigned round-robin, starting at a group chosen by the hash of its name. */
    public int groupOf(TopicPartition partition) {
        return partition.topic().equals(Leadership.METADATA.topic())
                ? METADATA_GROUP
                : 1 + Math.floorMod((long) partition.topic().hashCode() + partition.partition(), nodeIds.size());
    }

    public String nameOf(int group) {
        return group == METADATA_GROUP ? "metadata" : "data-" + group;
    }

    /** Every node, beginning with the group's preferred leader. */
    public List<Integer> replicasOf(int group) {
        var replicas = new ArrayList<>(nodeIds);
        Collections.rotate(replicas, group == METADATA_GROUP ? 0 : 1 - group);
        return List.copyOf(replicas);
    }
}
