package io.brooklet.server.api.transaction;

import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.partition.Partitions;
import io.brooklet.storage.producer.ProducerState;
import io.brooklet.wire.Result;
import io.brooklet.wire.api.DescribeProducersRequest;
import io.brooklet.wire.api.DescribeProducersResponse;
import io.brooklet.wire.api.DescribeProducersResponse.PartitionResponse;
import java.util.List;

/** DescribeProducers, version 0. */
public record DescribeProducersHandler(Partitions partitions) implements Handler.Immediate<DescribeProducersRequest> {
    @Override
    public DescribeProducersResponse answer(Request request, DescribeProducersRequest query) {
        return DescribeProducersResponse.DEFAULT.withTopics(query.topics().stream()
                .map(topic -> new DescribeProducersResponse.TopicResponse(
                        topic.name(),
                        topic.partitionIndexes().stream()
                                .distinct()
                                .map(index -> describe(request, topic.name(), index))
                                .toList()))
                .toList());
    }

    private PartitionResponse describe(Request request, String topic, int index) {
        Result<Partition> found = request.permitted(partitions, Operation.READ)
                .findValid(topic)
                .flatMap(hosted -> hosted.leader(index, Partition.ANY_EPOCH));
        List<ProducerState> producers = found.fold(partition -> partition.log().producers(), failure -> List.of());
        return new PartitionResponse(
                index,
                found.errorCode(),
                found.errorMessage(),
                producers.stream()
                        .map(producer -> new DescribeProducersResponse.ProducerState(
                                producer.id(),
                                producer.epoch(),
                                producer.newest().lastSequence(),
                                producer.lastTimestampMs(),
                                producer.lastMarker().coordinatorEpoch(),
                                producer.transactionStart()))
                        .toList());
    }
}
