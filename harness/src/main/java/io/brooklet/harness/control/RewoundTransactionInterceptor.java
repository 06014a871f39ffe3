package io.brooklet.harness.control;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.request.Request;
import io.brooklet.broker.request.RequestInterceptor;
import io.brooklet.coordinator.transaction.TransactionOwner;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.api.EndTxnRequest;
import io.brooklet.wire.api.EndTxnResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Refuses to commit a transaction that was open during a reset or a restore, since a part of it is gone. It can still
 * be aborted.
 */
final class RewoundTransactionInterceptor implements RequestInterceptor {
    /** Older clients take that code to be fatal, but abort after an unknown producer id. */
    private static final int FIRST_VERSION_THAT_KNOWS_ABORTABLE = 4;

    private final Map<String, ProducerEpoch> producersById = new ConcurrentHashMap<>();

    void replaceWith(List<TransactionOwner> owners) {
        producersById.clear();
        owners.stream()
                .filter(TransactionOwner::hasOpenTransaction)
                .forEach(owner -> producersById.put(owner.transactionalId(), owner.producer()));
    }

    @Override
    public CompletableFuture<? extends Message> intercept(Request request, Message body, Chain next) {
        if (!(body instanceof EndTxnRequest end)
                || !new ProducerEpoch(end.producerId(), end.producerEpoch())
                        .equals(producersById.get(end.transactionalId()))) {
            return next.handle(request, body);
        }
        if (end.committed()) {
            return completedFuture(EndTxnResponse.DEFAULT.withErrorCode(
                    request.version() >= FIRST_VERSION_THAT_KNOWS_ABORTABLE
                            ? ErrorCode.TRANSACTION_ABORTABLE
                            : ErrorCode.UNKNOWN_PRODUCER_ID));
        }
        return next.handle(request, body).thenApply(reply -> {
            if (reply instanceof EndTxnResponse ended && ended.errorCode() == ErrorCode.NONE) {
                producersById.remove(end.transactionalId());
            }
            return reply;
        });
    }
}
