package io.brooklet.broker.api.replica;

import io.brooklet.broker.metadata.Controller;
import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.ClusterView;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.AlterPartitionReassignmentsRequest;
import io.brooklet.wire.api.AlterPartitionReassignmentsResponse;
import java.util.List;

/** AlterPartitionReassignments, versions 0 and 1. The only valid assignment is the present one, so none is ever under way. */
public record AlterPartitionReassignmentsHandler(ClusterView cluster, TopicCatalog topics, Controller controller)
        implements ApiHandler.Immediate<AlterPartitionReassignmentsRequest> {
    @Override
    public ErrorCode authorize(Request request, AlterPartitionReassignmentsRequest alteration) {
        return request.access().toCluster(AclOperation.ALTER);
    }

    @Override
    public AlterPartitionReassignmentsResponse answer(Request request, AlterPartitionReassignmentsRequest alteration) {
        return new AlterPartitionReassignmentsResponse(
                0,
                alteration.allowReplicationFactorChange(),
                ErrorCode.NONE,
                null,
                alteration.topics().stream()
                        .map(topic -> new AlterPartitionReassignmentsResponse.ReassignableTopicResponse(
                                topic.name(),
                                topic.partitions().stream()
                                        .map(wanted -> reassign(topic.name(), wanted))
                                        .toList()))
                        .toList());
    }

    @Override
    public AlterPartitionReassignmentsResponse errorResponse(
            AlterPartitionReassignmentsRequest alteration, ErrorCode error) {
        return AlterPartitionReassignmentsResponse.DEFAULT.withErrorCode(error);
    }

    private AlterPartitionReassignmentsResponse.ReassignablePartitionResponse reassign(
            String name, AlterPartitionReassignmentsRequest.ReassignablePartition wanted) {
        Topic topic = topics.topic(name);
        Failure refusal;
        if (topic == null || !topic.hasPartition(wanted.partitionIndex())) {
            refusal = new Failure(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, "There is no such partition.");
        } else if (wanted.replicas() == null) {
            refusal = new Failure(ErrorCode.NO_REASSIGNMENT_IN_PROGRESS, "There is no reassignment to cancel.");
        } else {
            refusal = controller.refusalOfReplicas(List.of(wanted.replicas()));
            List<Integer> present = cluster.leadership()
                    .leaderOf(new TopicPartition(name, wanted.partitionIndex()))
                    .replicas();
            if (refusal == null && !wanted.replicas().equals(present)) {
                refusal = new Failure(
                        ErrorCode.INVALID_REPLICA_ASSIGNMENT,
                        "Every node has every partition, so its replicas stay " + present + ".");
            }
        }
        return new AlterPartitionReassignmentsResponse.ReassignablePartitionResponse(
                wanted.partitionIndex(), Failure.codeOf(refusal), refusal == null ? null : refusal.message());
    }
}
