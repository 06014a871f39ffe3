package io.brooklet.admin.inspect;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.transaction.TransactionCoordinator;
import io.brooklet.time.Clock;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.DescribeTransactionsResponse;
import io.brooklet.wire.api.ListTransactionsRequest;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A transaction that has begun and is not complete. */
public record OpenTransaction(
        String transactionalId,
        String state,
        long producerId,
        short producerEpoch,
        long startTimestamp,
        long ageMs,
        int timeoutMs,
        List<TopicPartition> partitions) {
    private static final ListTransactionsRequest OPEN = ListTransactionsRequest.DEFAULT.withStateFilters(
            List.of("Ongoing", "PrepareCommit", "PrepareAbort", "PrepareEpochFence"));

    /** The oldest first. */
    public static CompletableFuture<Result<List<OpenTransaction>>> all(
            TransactionCoordinator coordinator, Clock clock) {
        return coordinator
                .list(OPEN)
                .thenCompose(listed -> listed.errorCode() != ErrorCode.NONE
                        ? completedFuture(
                                Result.failed(listed.errorCode(), "The transactions are being loaded: try again."))
                        : Futures.all(listed.transactionStates(), each -> coordinator.describe(each.transactionalId()))
                                .thenApply(states -> Result.ok(states.stream()
                                        .filter(each -> OPEN.stateFilters().contains(each.transactionState()))
                                        .map(each -> of(each, clock))
                                        .sorted(Comparator.comparingLong(OpenTransaction::startTimestamp))
                                        .toList())));
    }

    private static OpenTransaction of(DescribeTransactionsResponse.TransactionState state, Clock clock) {
        return new OpenTransaction(
                state.transactionalId(),
                state.transactionState(),
                state.producerId(),
                state.producerEpoch(),
                state.transactionStartTimeMs(),
                clock.ageMs(state.transactionStartTimeMs()),
                state.transactionTimeoutMs(),
                state.topics().stream()
                        .flatMap(topic ->
                                topic.partitions().stream().map(index -> new TopicPartition(topic.topic(), index)))
                        .toList());
    }
}
