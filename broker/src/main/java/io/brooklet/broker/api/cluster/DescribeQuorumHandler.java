package io.brooklet.broker.api.cluster;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.Quorum;
import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.ClusterView;
import io.brooklet.broker.request.Lists;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.time.Clock;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.DescribeQuorumRequest;
import io.brooklet.wire.api.DescribeQuorumResponse;
import java.util.List;
import java.util.function.LongSupplier;

/** DescribeQuorum, versions 0 to 2. The offsets are those of Brooklet's own metadata log, and in a cluster those of its Raft log. */
public record DescribeQuorumHandler(ClusterView cluster, LongSupplier metadataEndOffset, Clock clock)
        implements ApiHandler.Immediate<DescribeQuorumRequest> {
    private static final TopicPartition METADATA = new TopicPartition(Topic.CLUSTER_METADATA, 0);

    @Override
    public ErrorCode authorize(Request request, DescribeQuorumRequest query) {
        return request.access().toCluster(AclOperation.DESCRIBE);
    }

    @Override
    public DescribeQuorumResponse answer(Request request, DescribeQuorumRequest query) {
        // Kafka describes the metadata partition only if it is the only one that is asked for.
        boolean isKnown = query.topics().size() == 1
                && query.topics().get(0).topicName().equals(METADATA.topic())
                && Lists.map(query.topics().get(0).partitions(), wanted -> wanted.partitionIndex())
                        .equals(List.of(METADATA.partition()));
        return new DescribeQuorumResponse(
                ErrorCode.NONE,
                null,
                Lists.map(
                        query.topics(),
                        topic -> new DescribeQuorumResponse.TopicData(
                                topic.topicName(),
                                Lists.map(topic.partitions(), wanted -> describe(wanted.partitionIndex(), isKnown)))),
                cluster.nodesFor(request).stream()
                        .filter(node -> isKnown)
                        .map(node -> new DescribeQuorumResponse.Node(
                                node.id(),
                                List.of(new DescribeQuorumResponse.Listener(
                                        request.connection().listener(), node.host(), node.port()))))
                        .toList());
    }

    @Override
    public DescribeQuorumResponse errorResponse(DescribeQuorumRequest query, ErrorCode error) {
        return DescribeQuorumResponse.DEFAULT.withErrorCode(error);
    }

    private DescribeQuorumResponse.PartitionData describe(int partition, boolean isKnown) {
        var described = DescribeQuorumResponse.PartitionData.DEFAULT
                .withPartitionIndex(partition)
                .withErrorMessage(null);
        if (!isKnown) {
            return described.withErrorCode(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
        }
        Leadership.Leader leader = cluster.leadership().leaderOf(Leadership.METADATA);
        List<DescribeQuorumResponse.ReplicaState> voters = voters();
        return described
                .withLeaderId(leader.nodeId())
                .withLeaderEpoch(leader.epoch())
                .withHighWatermark(voters.stream()
                        .mapToLong(voter -> voter.logEndOffset())
                        .max()
                        .orElse(0))
                .withCurrentVoters(voters);
    }

    private List<DescribeQuorumResponse.ReplicaState> voters() {
        long nowMs = clock.wallMs();
        Quorum quorum = cluster.quorum();
        if (quorum == null) {
            return List.of(new DescribeQuorumResponse.ReplicaState(
                    cluster.leadership().localNodeId(), Uuid.ZERO, metadataEndOffset.getAsLong(), nowMs, nowMs));
        }
        return quorum.groups().get(0).replicas().stream()
                .map(voter -> new DescribeQuorumResponse.ReplicaState(
                        voter.nodeId(),
                        Uuid.ZERO,
                        voter.appliedIndex() + 1,
                        voter.reachable() ? nowMs : -1,
                        voter.reachable() && voter.lagEntries() == 0 ? nowMs : -1))
                .toList();
    }
}
