package io.brooklet.coordinator.shard;

import io.brooklet.wire.ErrorCode;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A pending response. A state machine may keep it, and complete it in a later step. */
public final class Reply<T> {
    private final CompletableFuture<T> future = new CompletableFuture<>();
    private final Function<ErrorCode, T> errorResponse;

    Reply(Function<ErrorCode, T> errorResponse) {
        this.errorResponse = errorResponse;
    }

    CompletableFuture<T> future() {
        return future;
    }

    void refuse(ErrorCode error) {
        future.complete(errorResponse.apply(error));
    }

    /** A response that is ready, and waits for its step to commit. */
    record Answer<T>(Reply<T> to, T value) {
        void send() {
            to.future.complete(value);
        }
    }
}
