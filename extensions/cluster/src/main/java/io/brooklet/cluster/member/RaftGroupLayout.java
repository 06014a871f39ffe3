package io.brooklet.cluster.member;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.wire.TopicPartition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The Raft groups: the metadata's, and then one for each node, which that node prefers to lead. Where a partition belongs is
 * part of the data's format.
 */
public record RaftGroupLayout(List<Integer> nodeIds) {
    public static final int METADATA_GROUP = 0;

    public int groupCount() {
        return 1 + nodeIds.size();
    }

    /** A topic's partitions take the groups in turn, from one that its name decides. */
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
