package io.brooklet.broker.api.replica;

import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.Quorum;
import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.ClusterView;
import io.brooklet.broker.request.Lists;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.ElectLeadersRequest;
import io.brooklet.wire.api.ElectLeadersResponse;
import io.brooklet.wire.api.ElectLeadersResponse.PartitionResult;
import io.brooklet.wire.api.ElectLeadersResponse.ReplicaElectionResult;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * ElectLeaders, versions 0 to 2. A request for all partitions lists only those that needed an election. In a cluster, a preferred
 * election moves all of the partition's Raft group, and there are no unclean ones.
 */
public record ElectLeadersHandler(ClusterView cluster, Partitions partitions)
        implements ApiHandler<ElectLeadersRequest> {
    private static final byte PREFERRED = 0;
    private static final byte UNCLEAN = 1;

    @Override
    public ErrorCode authorize(Request request, ElectLeadersRequest election) {
        return request.access().toCluster(AclOperation.ALTER);
    }

    @Override
    public CompletableFuture<? extends Message> handle(Request request, ElectLeadersRequest election) {
        byte type = election.electionType();
        if (type != PREFERRED && type != UNCLEAN) {
            return CompletableFuture.completedFuture(errorResponse(election, ErrorCode.INVALID_REQUEST));
        }
        List<ElectLeadersRequest.TopicPartitions> named = election.topicPartitions();
        var moves = new HashMap<String, CompletableFuture<Boolean>>();
        return Futures.all(
                        named != null ? named : allPartitions(),
                        topic -> Futures.all(
                                        topic.partitions(),
                                        index -> elect(new TopicPartition(topic.topic(), index), type, moves))
                                .thenApply(results -> new ReplicaElectionResult(
                                        topic.topic(),
                                        results.stream()
                                                .filter(each -> named != null
                                                        || each.errorCode() != ErrorCode.ELECTION_NOT_NEEDED)
                                                .toList())))
                .thenApply(ElectLeadersResponse.DEFAULT::withReplicaElectionResults);
    }

    @Override
    public ElectLeadersResponse errorResponse(ElectLeadersRequest election, ErrorCode error) {
        return new ElectLeadersResponse(
                0,
                error,
                Lists.map(
                        Lists.orEmpty(election.topicPartitions()),
                        topic -> new ReplicaElectionResult(
                                topic.topic(),
                                Lists.map(topic.partitions(), index -> new PartitionResult(index, error, null)))));
    }

    private List<ElectLeadersRequest.TopicPartitions> allPartitions() {
        return partitions.topics().stream()
                .map(topic -> new ElectLeadersRequest.TopicPartitions(
                        topic.name(),
                        IntStream.range(0, topic.partitionCount()).boxed().toList()))
                .toList();
    }

    /** {@code moves} has those that the request has begun, by Raft group. */
    private CompletableFuture<PartitionResult> elect(
            TopicPartition id, byte type, Map<String, CompletableFuture<Boolean>> moves) {
        Result<Partition> found = partitions.replica(id);
        Leadership.Leader leader = cluster.leadership().leaderOf(id);
        int preferred = leader.replicas().get(0);
        boolean isNeeded = type == PREFERRED ? leader.nodeId() != preferred : leader.nodeId() == Leadership.NOBODY;
        ErrorCode unavailable =
                type == PREFERRED ? ErrorCode.PREFERRED_LEADER_NOT_AVAILABLE : ErrorCode.ELIGIBLE_LEADERS_NOT_AVAILABLE;
        Quorum quorum = cluster.quorum();
        if (found instanceof Result.Failed && found.errorCode() != ErrorCode.NOT_LEADER_OR_FOLLOWER) {
            ErrorCode error = found.errorCode() == ErrorCode.KAFKA_STORAGE_ERROR ? unavailable : found.errorCode();
            return CompletableFuture.completedFuture(new PartitionResult(id.partition(), error, found.errorMessage()));
        }
        if (!isNeeded) {
            return CompletableFuture.completedFuture(new PartitionResult(
                    id.partition(), ErrorCode.ELECTION_NOT_NEEDED, "Node " + leader.nodeId() + " leads it."));
        }
        CompletableFuture<Boolean> election = quorum == null
                ? cluster.leadership().assignments().elect(id, type == UNCLEAN)
                : moves.computeIfAbsent(quorum.nameOfGroup(id), group -> quorum.moveLeader(group, preferred));
        return election.thenApply(moved -> moved
                ? new PartitionResult(id.partition(), ErrorCode.NONE, null)
                : new PartitionResult(
                        id.partition(), unavailable, "Node " + preferred + " is not in sync with a leader."));
    }
}
