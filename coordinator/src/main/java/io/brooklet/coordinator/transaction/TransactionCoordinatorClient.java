package io.brooklet.coordinator.transaction;

import io.brooklet.wire.ErrorCode;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Lets a partition leader call a producer's transaction coordinator, on this node or another. */
public interface TransactionCoordinatorClient {
    /** An error for each partition, in order. One that {@code VERIFY} does not find gets {@code TRANSACTION_ABORTABLE}. */
    CompletableFuture<List<ErrorCode>> addPartitions(AddPartitionsToTxn request);
}
