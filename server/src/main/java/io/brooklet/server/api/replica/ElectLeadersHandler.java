package io.brooklet.server.api.replica;

import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.anatomy.Refusal;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.partition.Partitions;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.ElectLeadersRequest;
import io.brooklet.wire.api.ElectLeadersResponse;
import io.brooklet.wire.api.ElectLeadersResponse.PartitionResult;
import io.brooklet.wire.api.ElectLeadersResponse.ReplicaElectionResult;
import java.util.ArrayList;
import java.util.stream.IntStream;

/** ElectLeaders, versions 0 to 2. A request for all partitions lists only those that have no leader. */
public record ElectLeadersHandler(Partitions partitions) implements Handler.Immediate<ElectLeadersRequest> {
    private static final byte PREFERRED = 0;
    private static final byte UNCLEAN = 1;

    @Override
    public ErrorCode authorize(Request request, ElectLeadersRequest election) {
        return request.access().toCluster(Operation.ALTER);
    }

    @Override
    public Message answer(Request request, ElectLeadersRequest election) {
        byte type = election.electionType();
        if (type != PREFERRED && type != UNCLEAN) {
            return new Refusal(ErrorCode.INVALID_REQUEST).of(request.api(), election);
        }
        var results = new ArrayList<ReplicaElectionResult>();
        if (election.topicPartitions() != null) {
            election.topicPartitions()
                    .forEach(named -> results.add(new ReplicaElectionResult(
                            named.topic(),
                            named.partitions().stream()
                                    .map(index -> elect(named.topic(), index, type))
                                    .toList())));
        } else {
            partitions
                    .topics()
                    .forEach(topic -> results.add(new ReplicaElectionResult(
                            topic.name(),
                            IntStream.range(0, topic.partitionCount())
                                    .mapToObj(index -> elect(topic.name(), index, type))
                                    .filter(result -> result.errorCode() != ErrorCode.ELECTION_NOT_NEEDED)
                                    .toList())));
        }
        return ElectLeadersResponse.DEFAULT.withReplicaElectionResults(results);
    }

    private PartitionResult elect(String topic, int index, byte type) {
        Result<Partition> found = partitions.leader(new TopicPartition(topic, index));
        return switch (found.errorCode()) {
            case NONE -> new PartitionResult(index, ErrorCode.ELECTION_NOT_NEEDED, "Its only replica leads it.");
            case KAFKA_STORAGE_ERROR ->
                new PartitionResult(
                        index,
                        type == PREFERRED
                                ? ErrorCode.PREFERRED_LEADER_NOT_AVAILABLE
                                : ErrorCode.ELIGIBLE_LEADERS_NOT_AVAILABLE,
                        found.errorMessage());
            default -> new PartitionResult(index, found.errorCode(), found.errorMessage());
        };
    }
}
