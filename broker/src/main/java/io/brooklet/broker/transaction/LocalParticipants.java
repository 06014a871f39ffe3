package io.brooklet.broker.transaction;

import io.brooklet.broker.metadata.Controller;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.transaction.TransactionParticipants;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.TransactionMarker;
import java.util.concurrent.CompletableFuture;

/** Gives the transaction coordinator of a single broker access to its partitions and its controller. */
public record LocalParticipants(MarkerWriter markers, Controller controller, Leadership leadership)
        implements TransactionParticipants {
    @Override
    public CompletableFuture<Result<Long>> newProducerId() {
        return controller.newProducerId();
    }

    @Override
    public int coordinatorEpoch(int shard) {
        return leadership
                .leaderOf(new TopicPartition(Topic.TRANSACTION_STATE, shard))
                .epoch();
    }

    /**
     * A higher coordinator epoch in a partition came from an administrator or with a copied log. No other coordinator
     * exists, and this one's epoch never rises, so it adopts that epoch. Otherwise it would be fenced for ever.
     */
    @Override
    public CompletableFuture<ErrorCode> writeMarker(TopicPartition id, TransactionMarker marker, boolean raisesEpoch) {
        int seenEpoch = markers.coordinatorEpochIn(id, marker.producerId());
        return markers.write(
                id,
                new TransactionMarker(
                        marker.producerId(),
                        marker.producerEpoch(),
                        marker.commit(),
                        Math.max(marker.coordinatorEpoch(), seenEpoch)),
                raisesEpoch);
    }
}
