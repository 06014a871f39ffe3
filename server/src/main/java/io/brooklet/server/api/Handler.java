package io.brooklet.server.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import java.util.concurrent.CompletableFuture;

/** Serves one API, whose requests are of type {@code Q}. */
public interface Handler<Q extends Message> {

    /**
     * The error that refuses all of the request, or {@code NONE}. It is asked before {@link #handle}, if the broker has
     * ACLs. A handler whose items are allowed or refused one by one asks {@link Request#access} about each instead.
     */
    default ErrorCode authorize(Request request, Q body) {
        return ErrorCode.NONE;
    }

    /** An expected failure is an error code in the reply. The future fails only for a bug. */
    CompletableFuture<? extends Message> handle(Request request, Q body);

    /** A handler that never has to wait. */
    interface Immediate<Q extends Message> extends Handler<Q> {
        Message answer(Request request, Q body);

        @Override
        default CompletableFuture<? extends Message> handle(Request request, Q body) {
            return completedFuture(answer(request, body));
        }
    }
}
