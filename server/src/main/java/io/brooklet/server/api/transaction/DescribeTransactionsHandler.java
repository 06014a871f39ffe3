package io.brooklet.server.api.transaction;

import io.brooklet.coordinator.transaction.TransactionCoordinator;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.time.Futures;
import io.brooklet.wire.api.DescribeTransactionsRequest;
import io.brooklet.wire.api.DescribeTransactionsResponse;
import java.util.concurrent.CompletableFuture;

/** DescribeTransactions, version 0. */
public record DescribeTransactionsHandler(TransactionCoordinator transactions)
        implements Handler<DescribeTransactionsRequest> {
    @Override
    public CompletableFuture<DescribeTransactionsResponse> handle(Request request, DescribeTransactionsRequest query) {
        return Futures.all(query.transactionalIds(), transactions::describe)
                .thenApply(DescribeTransactionsResponse.DEFAULT::withTransactionStates);
    }
}
