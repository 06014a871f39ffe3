package io.brooklet.admin.inspect;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.Quorum;
import io.brooklet.broker.replication.ReplicaAssignments;
import io.brooklet.broker.request.ClusterView;
import io.brooklet.wire.TopicPartition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A partition's leader and replicas, and the offsets and size of the leader's log.
 *
 * @param leader null during an election
 * @param replicas the preferred leader first. During a reassignment it has the old and the new ones
 * @param raftGroup null for a broker that is alone
 * @param error why the offsets and size are null
 */
public record PartitionDetail(
        int partition,
        @Nullable Integer leader,
        List<Integer> replicas,
        List<Integer> inSync,
        ReplicaAssignments.@Nullable Reassignment reassignment,
        @Nullable String raftGroup,
        @Nullable Long startOffset,
        @Nullable Long endOffset,
        @Nullable Long sizeBytes,
        @Nullable String error) {
    public static PartitionDetail of(
            ClusterView cluster, TopicPartition id, @Nullable LogSummary log, @Nullable String error) {
        Leadership.Leader leader = cluster.leadership().leaderOf(id);
        Quorum quorum = cluster.quorum();
        return new PartitionDetail(
                id.partition(),
                leader.nodeId() == Leadership.NOBODY ? null : leader.nodeId(),
                leader.replicas(),
                leader.inSync().stream().sorted().toList(),
                cluster.leadership().assignments().reassignmentOf(id),
                quorum == null ? null : quorum.nameOfGroup(id),
                log == null ? null : log.offsets().start(),
                log == null ? null : log.offsets().highWatermark(),
                log == null ? null : log.sizeBytes(),
                error);
    }
}
