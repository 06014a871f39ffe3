package io.brooklet.broker.api.transaction;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.metadata.NamePattern;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.coordinator.transaction.TransactionCoordinator;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.ListTransactionsRequest;
import io.brooklet.wire.api.ListTransactionsResponse;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** ListTransactions, versions 0 to 2. */
public record ListTransactionsHandler(TransactionCoordinator transactions, Executor worker)
        implements ApiHandler<ListTransactionsRequest> {
    @Override
    public CompletableFuture<ListTransactionsResponse> handle(Request request, ListTransactionsRequest filter) {
        CompletableFuture<ListTransactionsResponse> listed = transactions
                .list(filter)
                .thenApply(all -> all.withTransactionStates(all.transactionStates().stream()
                        .filter(each ->
                                request.access().toTransactionalId(AclOperation.DESCRIBE, each.transactionalId())
                                        == ErrorCode.NONE)
                        .toList()));
        String expression = requireNonNullElse(filter.transactionalIdPattern(), "");
        return expression.isEmpty() ? listed : listed.thenApplyAsync(all -> matching(all, expression), worker);
    }

    @Override
    public ListTransactionsResponse errorResponse(ListTransactionsRequest filter, ErrorCode error) {
        return ListTransactionsResponse.DEFAULT.withErrorCode(error);
    }

    private static ListTransactionsResponse matching(ListTransactionsResponse all, String expression) {
        return NamePattern.compile(expression)
                .fold(
                        pattern -> all.withTransactionStates(all.transactionStates().stream()
                                .filter(each -> pattern.matches(each.transactionalId()))
                                .toList()),
                        failure -> ListTransactionsResponse.DEFAULT.withErrorCode(failure.code()));
    }
}
