package io.brooklet.broker.api.transaction;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Lists;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.security.ClientAuthorization;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.coordinator.transaction.TransactionCoordinator;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.DescribeTransactionsRequest;
import io.brooklet.wire.api.DescribeTransactionsResponse;
import java.util.concurrent.CompletableFuture;

/** DescribeTransactions, version 0. */
public record DescribeTransactionsHandler(TransactionCoordinator transactions)
        implements ApiHandler<DescribeTransactionsRequest> {
    @Override
    public CompletableFuture<DescribeTransactionsResponse> handle(Request request, DescribeTransactionsRequest query) {
        return Futures.all(query.transactionalIds(), id -> describe(request.access(), id))
                .thenApply(DescribeTransactionsResponse.DEFAULT::withTransactionStates);
    }

    @Override
    public DescribeTransactionsResponse errorResponse(DescribeTransactionsRequest query, ErrorCode error) {
        var refused = DescribeTransactionsResponse.TransactionState.DEFAULT.withErrorCode(error);
        return DescribeTransactionsResponse.DEFAULT.withTransactionStates(
                Lists.map(query.transactionalIds(), refused::withTransactionalId));
    }

    private CompletableFuture<DescribeTransactionsResponse.TransactionState> describe(
            ClientAuthorization access, String id) {
        ErrorCode authorization = access.toTransactionalId(AclOperation.DESCRIBE, id);
        return authorization != ErrorCode.NONE
                ? completedFuture(DescribeTransactionsResponse.TransactionState.DEFAULT
                        .withTransactionalId(id)
                        .withErrorCode(authorization))
                : transactions
                        .describe(id)
                        .thenApply(found -> found.withTopics(found.topics().stream()
                                .filter(each -> access.mayDescribe(each.topic()))
                                .toList()));
    }
}
