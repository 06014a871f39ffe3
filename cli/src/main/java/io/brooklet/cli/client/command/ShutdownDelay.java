package io.brooklet.cli.client.command;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A shutdown hook that delays exit after Ctrl-C or SIGTERM, so that a consumer can commit and leave its group. */
public final class ShutdownDelay implements AutoCloseable {
    private final Duration timeout;
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private volatile boolean isRequested;

    /** {@code timeout} bounds the delay, since the command may be blocked on a full pipe. */
    public ShutdownDelay(Duration timeout) {
        this.timeout = timeout;
    }

    /** Until this is called, a signal ends the JVM at once. */
    public void defer() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::awaitClose, "brooklet-shutdown-delay"));
    }

    public boolean isRequested() {
        return isRequested;
    }

    @Override
    public void close() {
        closed.complete(true);
    }

    private void awaitClose() {
        isRequested = true;
        closed.completeOnTimeout(false, timeout.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }
}
