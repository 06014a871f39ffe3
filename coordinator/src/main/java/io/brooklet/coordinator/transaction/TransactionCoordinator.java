package io.brooklet.coordinator.transaction;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.shard.Shard;
import io.brooklet.coordinator.shard.ShardLog;
import io.brooklet.coordinator.shard.Shards;
import io.brooklet.coordinator.shard.StateLimit;
import io.brooklet.time.Clock;
import io.brooklet.time.Futures;
import io.brooklet.time.Scheduler;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.DescribeTransactionsResponse;
import io.brooklet.wire.api.EndTxnRequest;
import io.brooklet.wire.api.EndTxnResponse;
import io.brooklet.wire.api.InitProducerIdRequest;
import io.brooklet.wire.api.InitProducerIdResponse;
import io.brooklet.wire.api.ListTransactionsRequest;
import io.brooklet.wire.api.ListTransactionsResponse;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;

/** The transaction coordinator: routes each request to its id's shard. Thread-safe. Errors come back as responses. */
public final class TransactionCoordinator implements TransactionCoordinatorClient {
    private final Shards<TransactionStateMachine> shards;
    private final TransactionSettings settings;

    /** {@code logs} are the partitions of {@code __transaction_state}, in order. */
    public TransactionCoordinator(
            List<ShardLog> logs,
            TransactionSettings settings,
            TransactionParticipants participants,
            Scheduler thread,
            Clock clock) {
        this.settings = settings;
        var idLimit = new StateLimit("transactional ids", settings.maxIds());
        shards = new Shards<>(
                Topic.TRANSACTION_STATE,
                logs,
                shard -> new TransactionStateMachine(settings, participants, shard, idLimit.newUsage(shard)),
                thread,
                clock);
    }

    private TransactionCoordinator(Shards<TransactionStateMachine> shards, TransactionSettings settings) {
        this.shards = shards;
        this.settings = settings;
    }

    /** See {@link Shards#servingOnly}. */
    public TransactionCoordinator servingOnly(Predicate<TopicPartition> chosen) {
        return new TransactionCoordinator(shards.servingOnly(chosen), settings);
    }

    public TopicPartition partitionOf(String transactionalId) {
        return shards.partitionOf(transactionalId);
    }

    /** Starts to serve a shard's transactional ids, and completes its prepared transactions. */
    public CompletableFuture<Void> load(int shard) {
        return shards.all().get(shard).load();
    }

    public void unload(int shard) {
        shards.all().get(shard).unload();
    }

    public CompletableFuture<InitProducerIdResponse> init(String id, InitProducerIdRequest request) {
        int timeoutMs = request.transactionTimeoutMs();
        if (!id.isEmpty() && (timeoutMs <= 0 || timeoutMs > settings.maxTimeoutMs())) {
            return completedFuture(InitProducerIdOperation.errorResponse(ErrorCode.INVALID_TRANSACTION_TIMEOUT));
        }
        return submit(id, InitProducerIdOperation::errorResponse, (machine, step, reply) -> {
            step.requireWritableLog();
            machine.initProducerId.init(step, id, request, reply);
        });
    }

    @Override
    public CompletableFuture<List<ErrorCode>> addPartitions(AddPartitionsToTxn request) {
        return submit(
                request.transactionalId(),
                error -> Collections.nCopies(request.partitions().size(), error),
                (machine, step, reply) -> step.answer(reply, machine.addPartitions(step, request)));
    }

    /** {@code raisesEpoch} is true for version 2 of the protocol. */
    public CompletableFuture<EndTxnResponse> end(EndTxnRequest request, boolean raisesEpoch) {
        return submit(request.transactionalId(), EndTxnOperation::errorResponse, (machine, step, reply) -> {
            step.requireWritableLog();
            machine.endTxn.end(step, request, raisesEpoch, reply);
        });
    }

    public CompletableFuture<DescribeTransactionsResponse.TransactionState> describe(String id) {
        return submit(
                id,
                DescribeTransactionsResponse.TransactionState.DEFAULT.withTransactionalId(id)::withErrorCode,
                (machine, step, reply) -> step.answer(reply, machine.describe(id)));
    }

    /** Applies every filter but the pattern, which may be too slow for the coordinator's thread. */
    public CompletableFuture<ListTransactionsResponse> list(ListTransactionsRequest filter) {
        List<String> unknownStates = filter.stateFilters().stream()
                .filter(title -> !TransactionState.isStateName(title))
                .distinct()
                .toList();
        return shards.gather(
                (machine, step) -> machine.list(step, filter),
                (error, found) -> new ListTransactionsResponse(0, error, unknownStates, found));
    }

    public CompletableFuture<Result<List<ListTransactionsResponse.TransactionState>>> list(
            int shard, ListTransactionsRequest filter) {
        return shards.listOne(shard, (machine, step) -> machine.list(step, filter));
    }

    public CompletableFuture<Result<List<TransactionOwner>>> owners() {
        return shards.listAll((machine, step) -> machine.owners());
    }

    /** After a rewind: aborts the restored open transactions, and gives each id back to its current producer. */
    public CompletableFuture<List<ErrorCode>> restoreOwners(List<TransactionOwner> owners) {
        return shards.listAll(TransactionStateMachine::abortAll)
                .thenCompose(aborted -> catchUp())
                .thenCompose(finished -> Futures.all(
                        owners,
                        owner -> shards.submit(
                                owner.transactionalId(),
                                error -> error,
                                (machine, step) -> machine.restoreOwner(step, owner))));
    }

    /** See {@link Shard#catchUp}. */
    public CompletableFuture<?> catchUp() {
        return shards.catchUp();
    }

    private <T> CompletableFuture<T> submit(
            String id,
            Function<ErrorCode, T> errorResponse,
            Shard.DeferredOperation<TransactionStateMachine, T> operation) {
        return id.isEmpty()
                ? completedFuture(errorResponse.apply(ErrorCode.INVALID_REQUEST))
                : shards.submitBrief(id, errorResponse, operation);
    }
}
