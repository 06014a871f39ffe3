package io.brooklet.admin.inspect;

import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.Quorum;
import io.brooklet.broker.request.ClusterView;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A partition's leader, and this node's replica of it.
 *
 * @param leader null during an election
 * @param raftGroup null for a broker that is alone
 * @param error why the replica is offline, in which case its offsets and size are null
 */
public record PartitionDetail(
        int partition,
        @Nullable Integer leader,
        List<Integer> inSync,
        @Nullable String raftGroup,
        @Nullable Long startOffset,
        @Nullable Long endOffset,
        @Nullable Long sizeBytes,
        @Nullable String error) {
    /** Up to {@code limit} partitions, from the one numbered {@code first}. */
    public static List<PartitionDetail> of(ClusterView cluster, HostedTopic topic, int first, int limit) {
        return IntStream.range(first, topic.topic().partitionCount())
                .limit(limit)
                .mapToObj(index -> of(cluster, new TopicPartition(topic.topic().name(), index), topic.replica(index)))
                .toList();
    }

    private static PartitionDetail of(ClusterView cluster, TopicPartition id, Result<Partition> replica) {
        Leadership.Leader leader = cluster.leadership().leaderOf(id);
        Quorum quorum = cluster.quorum();
        Partition open = replica instanceof Result.Ok<Partition> ok ? ok.value() : null;
        return new PartitionDetail(
                id.partition(),
                leader.nodeId() == Leadership.NOBODY ? null : leader.nodeId(),
                leader.inSync().stream().sorted().toList(),
                quorum == null ? null : quorum.nameOfGroup(id),
                open == null ? null : open.offsets().start(),
                open == null ? null : open.offsets().highWatermark(),
                open == null ? null : open.log().sizeBytes(),
                replica.errorMessage());
    }
}
