package io.brooklet.coordinator.transaction;

import io.brooklet.wire.ErrorCode;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A partition leader's way to a producer's coordinator, on whichever node that is. */
public interface TransactionCoordinatorClient {
    /** An error for each partition, in order. One that {@code VERIFY} does not find gets {@code TRANSACTION_ABORTABLE}. */
    CompletableFuture<List<ErrorCode>> enrol(AddPartitionsToTxn enrolment);
}
