package io.brooklet.coordinator.shard;

import io.brooklet.wire.ErrorCode;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A request that is waiting for its answer. A machine may keep it, and answer in a later step. */
public final class Reply<T> {
    private final CompletableFuture<T> future = new CompletableFuture<>();
    private final Function<ErrorCode, T> refusal;

    Reply(Function<ErrorCode, T> refusal) {
        this.refusal = refusal;
    }

    CompletableFuture<T> future() {
        return future;
    }

    void refuse(ErrorCode error) {
        future.complete(refusal.apply(error));
    }

    /** An answer that has been decided, and may not be sent yet. */
    record Answer<T>(Reply<T> to, T value) {
        void send() {
            to.future.complete(value);
        }
    }
}
