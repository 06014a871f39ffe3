package io.brooklet.broker.api.transaction;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Lists;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.transaction.MarkerWriter;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.WriteTxnMarkersRequest;
import io.brooklet.wire.api.WriteTxnMarkersRequest.WritableTxnMarker;
import io.brooklet.wire.api.WriteTxnMarkersResponse;
import io.brooklet.wire.api.WriteTxnMarkersResponse.WritableTxnMarkerTopicResult;
import io.brooklet.wire.batch.TransactionMarker;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * WriteTxnMarkers, versions 1 and 2, with which an administrator aborts a hanging transaction. The coordinator is not told.
 * Unlike in Kafka, such a marker never fences the coordinator.
 */
public record WriteTxnMarkersHandler(MarkerWriter markers, boolean isCluster)
        implements ApiHandler<WriteTxnMarkersRequest> {
    private static final byte FIRST_TRANSACTION_VERSION_THAT_RAISES_THE_EPOCH = 2;

    @Override
    public ErrorCode authorize(Request request, WriteTxnMarkersRequest write) {
        return request.access().mayOnCluster(AclOperation.ALTER)
                ? ErrorCode.NONE
                : request.access().toCluster(AclOperation.CLUSTER_ACTION);
    }

    @Override
    public CompletableFuture<WriteTxnMarkersResponse> handle(Request request, WriteTxnMarkersRequest write) {
        return Futures.all(
                        write.markers().stream()
                                .filter(wanted -> !topicsOf(wanted).isEmpty())
                                .toList(),
                        wanted -> Futures.all(topicsOf(wanted), topic -> write(wanted, topic))
                                .thenApply(topics -> new WriteTxnMarkersResponse.WritableTxnMarkerResult(
                                        wanted.producerId(), topics)))
                .thenApply(WriteTxnMarkersResponse::new);
    }

    @Override
    public WriteTxnMarkersResponse errorResponse(WriteTxnMarkersRequest write, ErrorCode error) {
        var refused = WriteTxnMarkersResponse.WritableTxnMarkerPartitionResult.DEFAULT.withErrorCode(error);
        return new WriteTxnMarkersResponse(Lists.map(
                write.markers(),
                marker -> new WriteTxnMarkersResponse.WritableTxnMarkerResult(
                        marker.producerId(),
                        Lists.map(
                                marker.topics(),
                                topic -> new WritableTxnMarkerTopicResult(
                                        topic.name(),
                                        Lists.map(topic.partitionIndexes(), refused::withPartitionIndex))))));
    }

    private static List<WriteTxnMarkersRequest.WritableTxnMarkerTopic> topicsOf(WritableTxnMarker wanted) {
        return wanted.topics().stream()
                .filter(topic -> !topic.partitionIndexes().isEmpty())
                .toList();
    }

    private CompletableFuture<WritableTxnMarkerTopicResult> write(
            WritableTxnMarker wanted, WriteTxnMarkersRequest.WritableTxnMarkerTopic topic) {
        return Futures.all(
                        topic.partitionIndexes(),
                        index -> write(wanted, new TopicPartition(topic.name(), index))
                                .thenApply(error ->
                                        new WriteTxnMarkersResponse.WritableTxnMarkerPartitionResult(index, error)))
                .thenApply(results -> new WritableTxnMarkerTopicResult(topic.name(), results));
    }

    private CompletableFuture<ErrorCode> write(WritableTxnMarker wanted, TopicPartition partition) {
        if (wanted.producerId() < 0 || wanted.producerEpoch() < 0) {
            return completedFuture(
                    markers.partitions().leader(partition).fold(found -> ErrorCode.INVALID_REQUEST, Failure::code));
        }
        // A cluster's coordinator cannot adopt a higher epoch as a single broker's does: it may be that of its
        // successor.
        int epoch = isCluster
                ? Math.min(wanted.coordinatorEpoch(), markers.coordinatorEpochIn(partition, wanted.producerId()))
                : wanted.coordinatorEpoch();
        var marker =
                new TransactionMarker(wanted.producerId(), wanted.producerEpoch(), wanted.transactionResult(), epoch);
        return markers.write(
                partition, marker, wanted.transactionVersion() >= FIRST_TRANSACTION_VERSION_THAT_RAISES_THE_EPOCH);
    }
}
