package io.brooklet.broker.api.replica;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.ReplicaAssignments;
import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.ListPartitionReassignmentsRequest;
import io.brooklet.wire.api.ListPartitionReassignmentsResponse;
import io.brooklet.wire.api.ListPartitionReassignmentsResponse.OngoingPartitionReassignment;
import io.brooklet.wire.api.ListPartitionReassignmentsResponse.OngoingTopicReassignment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** ListPartitionReassignments, version 0. On simulated brokers, a reassignment is under way only while one of its new replicas is stopped or held. */
public record ListPartitionReassignmentsHandler(Leadership leadership, TopicCatalog topics)
        implements ApiHandler.Immediate<ListPartitionReassignmentsRequest> {
    @Override
    public ErrorCode authorize(Request request, ListPartitionReassignmentsRequest query) {
        return request.access().toCluster(AclOperation.DESCRIBE);
    }

    @Override
    public ListPartitionReassignmentsResponse answer(Request request, ListPartitionReassignmentsRequest query) {
        Stream<OngoingTopicReassignment> all = query.topics() == null
                ? topics.topics().stream()
                        .map(topic -> ongoing(
                                topic.name(),
                                IntStream.range(0, topic.partitionCount())
                                        .boxed()
                                        .toList()))
                : query.topics().stream().map(topic -> ongoing(topic.name(), topic.partitionIndexes()));
        return new ListPartitionReassignmentsResponse(
                0,
                ErrorCode.NONE,
                null,
                all.filter(topic -> !topic.partitions().isEmpty()).toList());
    }

    @Override
    public ListPartitionReassignmentsResponse errorResponse(ListPartitionReassignmentsRequest query, ErrorCode error) {
        return ListPartitionReassignmentsResponse.DEFAULT.withErrorCode(error);
    }

    private OngoingTopicReassignment ongoing(String topic, List<Integer> indexes) {
        var ongoing = new ArrayList<OngoingPartitionReassignment>();
        for (int index : indexes) {
            var id = new TopicPartition(topic, index);
            ReplicaAssignments.Reassignment change = leadership.assignments().reassignmentOf(id);
            if (change != null) {
                ongoing.add(new OngoingPartitionReassignment(
                        index,
                        leadership.leaderOf(id).replicas(),
                        without(change.to(), change.from()),
                        without(change.from(), change.to())));
            }
        }
        return new OngoingTopicReassignment(topic, ongoing);
    }

    private static List<Integer> without(List<Integer> ids, List<Integer> others) {
        return ids.stream().filter(id -> !others.contains(id)).toList();
    }
}
