package io.brooklet.broker.api.transaction;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.coordinator.transaction.TransactionCoordinator;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.EndTxnRequest;
import io.brooklet.wire.api.EndTxnResponse;
import java.util.concurrent.CompletableFuture;

/** EndTxn, versions 0 to 5. It responds after the markers are written, whereas Kafka responds before. */
public record EndTxnHandler(TransactionCoordinator transactions) implements ApiHandler<EndTxnRequest> {
    private static final int FIRST_VERSION_THAT_RAISES_THE_EPOCH = 5;

    @Override
    public ErrorCode authorize(Request request, EndTxnRequest end) {
        return request.access().toTransactionalId(AclOperation.WRITE, end.transactionalId());
    }

    @Override
    public CompletableFuture<EndTxnResponse> handle(Request request, EndTxnRequest end) {
        return transactions
                .end(end, request.version() >= FIRST_VERSION_THAT_RAISES_THE_EPOCH)
                .thenApply(
                        response -> response.withErrorCode(FencingErrors.inTransaction(response.errorCode(), request)));
    }

    @Override
    public EndTxnResponse errorResponse(EndTxnRequest end, ErrorCode error) {
        return EndTxnResponse.DEFAULT.withErrorCode(error);
    }
}
