package io.brooklet.server.api.transaction;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.policy.Operation;
import io.brooklet.coordinator.transaction.TransactionCoordinator;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.security.Access;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.DescribeTransactionsRequest;
import io.brooklet.wire.api.DescribeTransactionsResponse;
import java.util.concurrent.CompletableFuture;

/** DescribeTransactions, version 0. */
public record DescribeTransactionsHandler(TransactionCoordinator transactions)
        implements Handler<DescribeTransactionsRequest> {
    @Override
    public CompletableFuture<DescribeTransactionsResponse> handle(Request request, DescribeTransactionsRequest query) {
        return Futures.all(query.transactionalIds(), id -> describe(request.access(), id))
                .thenApply(DescribeTransactionsResponse.DEFAULT::withTransactionStates);
    }

    private CompletableFuture<DescribeTransactionsResponse.TransactionState> describe(Access access, String id) {
        ErrorCode verdict = access.toTransactionalId(Operation.DESCRIBE, id);
        return verdict != ErrorCode.NONE
                ? completedFuture(DescribeTransactionsResponse.TransactionState.DEFAULT
                        .withTransactionalId(id)
                        .withErrorCode(verdict))
                : transactions
                        .describe(id)
                        .thenApply(found -> found.withTopics(found.topics().stream()
                                .filter(each -> access.mayDescribe(each.topic()))
                                .toList()));
    }
}
