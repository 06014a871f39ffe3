package io.brooklet.server.api.transaction;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.metadata.NamePattern;
import io.brooklet.coordinator.policy.Operation;
import io.brooklet.coordinator.transaction.TransactionCoordinator;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.ListTransactionsRequest;
import io.brooklet.wire.api.ListTransactionsResponse;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** ListTransactions, versions 0 to 2. */
public record ListTransactionsHandler(TransactionCoordinator transactions, Executor worker)
        implements Handler<ListTransactionsRequest> {
    @Override
    public CompletableFuture<ListTransactionsResponse> handle(Request request, ListTransactionsRequest filter) {
        CompletableFuture<ListTransactionsResponse> listed = transactions
                .list(filter)
                .thenApply(all -> all.withTransactionStates(all.transactionStates().stream()
                        .filter(each -> request.access().toTransactionalId(Operation.DESCRIBE, each.transactionalId())
                                == ErrorCode.NONE)
                        .toList()));
        String expression = requireNonNullElse(filter.transactionalIdPattern(), "");
        return expression.isEmpty() ? listed : listed.thenApplyAsync(all -> matching(all, expression), worker);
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
