package io.brooklet.coordinator.transaction;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.TransactionMarker;
import java.util.concurrent.CompletableFuture;

/** What the transaction coordinator needs from the cluster: producer ids, its epoch, and marker writes. */
public interface TransactionParticipants {
    /** An id that no producer has had. */
    CompletableFuture<Result<Long>> newProducerId();

    /** The leader epoch of a partition of {@code __transaction_state}. A shard asks once, as it is loaded. */
    int coordinatorEpoch(int shard);

    /**
     * Completes with {@code NONE} once the marker is committed, or with why it is not.
     *
     * @param raisesEpoch whether the marker's epoch is above that of its transaction's records
     */
    CompletableFuture<ErrorCode> writeMarker(TopicPartition partition, TransactionMarker marker, boolean raisesEpoch);
}
