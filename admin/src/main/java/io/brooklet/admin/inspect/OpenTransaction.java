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

    /** Those of one partition of the transactions' topic. */
    public static CompletableFuture<Result<List<OpenTransaction>>> in(
            int shard, TransactionCoordinator coordinator, Clock clock) {
        return coordinator
                .list(shard, OPEN)
                .thenCompose(listed -> listed.fold(
                        found -> Futures.all(found, each -> coordinator.describe(each.transactionalId()))
                                .thenApply(states -> states.stream()
                                                .anyMatch(each -> each.errorCode() == ErrorCode.NOT_COORDINATOR)
                                        ? Result.failed(
                                                ErrorCode.NOT_COORDINATOR, "The transactions have another coordinator.")
                                        : Result.ok(states.stream()
                                                .filter(each ->
                                                        OPEN.stateFilters().contains(each.transactionState()))
                                                .map(each -> of(each, clock))
                                                .toList())),
                        failure -> completedFuture(Result.failed(failure))));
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
