package io.brooklet.harness.finding;

import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.request.RequestOutcome;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.ProduceRequest;
import io.brooklet.wire.api.ProduceResponse;
import io.brooklet.wire.api.ProduceResponse.PartitionProduceResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Tells the detectors of one Produce request: what was sent, what was stored, and what the producer was told. */
final class ProduceObserver {
    /** The handler gives these for a batch that is in the leader's log, and does not say at which offset. */
    private static final Set<ErrorCode> AFTER_APPEND =
            Set.of(ErrorCode.REQUEST_TIMED_OUT, ErrorCode.NOT_ENOUGH_REPLICAS_AFTER_APPEND);

    private final Detectors detectors;
    private final Partitions partitions;
    private final Request request;
    private final ProduceRequest produce;
    private final Map<TopicPartition, ProducedBatch> batches = new HashMap<>();
    private final Map<TopicPartition, Write> writes = new HashMap<>();

    ProduceObserver(Detectors detectors, Partitions partitions, Request request, ProduceRequest produce) {
        this.detectors = detectors;
        this.partitions = partitions;
        this.request = request;
        this.produce = produce;
        ProducedBatch.allIn(produce, partitions, detectors::awaitsRetryIn)
                .forEach(batch -> batches.putIfAbsent(batch.partition(), batch));
        if (batches.size()
                < produce.topicData().stream()
                        .mapToInt(topic -> topic.partitionData().size())
                        .sum()) {
            detectors.onUnreadableBatch(request);
        }
        batches.forEach((partition, batch) -> {
            Write write = detectors.onArrival(request, batch);
            if (write != null) {
                writes.put(partition, write);
            }
        });
    }

    /** The handler's response, before any fault has replaced it. */
    void onHandled(Message response) {
        resultsIn(response).forEach((partition, result) -> {
            ProducedBatch batch = batches.get(partition);
            if (batch != null && result.errorCode() == ErrorCode.NONE) {
                detectors.onStored(request, produce, batch, writes.get(partition), result.baseOffset());
            } else if (writes.containsKey(partition) && AFTER_APPEND.contains(result.errorCode())) {
                detectors.forget(writes.remove(partition));
            }
        });
    }

    /** The response that the producer gets, unless the connection closes first. */
    void onResponse(Message response) {
        boolean isDropped = request.substitute() instanceof RequestOutcome.Disconnect;
        boolean isClosed = isDropped
                || (produce.acks() != 0 && request.connection().closed().isDone());
        Map<TopicPartition, PartitionProduceResponse> results = resultsIn(response);
        writes.forEach((partition, write) -> {
            PartitionProduceResponse result = results.get(partition);
            if (isClosed || result == null) {
                detectors.onResponse(write, "a closed connection", isDropped);
            } else if (result.errorCode() != ErrorCode.NONE) {
                detectors.onError(write, result.errorCode());
            } else {
                detectors.onResponse(write, null, false);
                if (partitions.replica(partition) instanceof Result.Ok<Partition> found && produce.acks() != 0) {
                    detectors.onAcknowledged(write, found.value().leaderEpoch(), produce.acks());
                }
            }
        });
    }

    private Map<TopicPartition, PartitionProduceResponse> resultsIn(Message response) {
        var results = new HashMap<TopicPartition, PartitionProduceResponse>();
        if (response instanceof ProduceResponse all) {
            all.responses()
                    .forEach(topic -> topic.partitionResponses()
                            .forEach(each -> results.putIfAbsent(
                                    new TopicPartition(partitions.nameOf(topic.topicId(), topic.name()), each.index()),
                                    each)));
        }
        return results;
    }
}
