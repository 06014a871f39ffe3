package io.brooklet.storage.remote;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** A read needs remote data that is still being downloaded. Reads never block: the caller retries. */
public final class NotLoadedException extends IOException {

    private final CompletableFuture<Void> whenRetryable;

    NotLoadedException(CompletableFuture<Void> whenRetryable) {
        super("The records are still being read from the remote tier.");
        this.whenRetryable = whenRetryable;
    }

    /** Runs the action once the read may get further. It runs on any thread, so it must only hand work over. */
    @SuppressWarnings("FutureReturnValueIgnored") // The future never fails.
    public void thenRun(Runnable action) {
        whenRetryable.thenRun(action);
    }
}
