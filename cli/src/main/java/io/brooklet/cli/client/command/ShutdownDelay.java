package io.brooklet.cli.client.command;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A shutdown hook that delays exit after Ctrl-C or SIGTERM, so that a consumer can commit and leave its group. */
public final class ShutdownDelay implements AutoCloseable {
    private final Duration patience;
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private volatile boolean hasCome;

    /** {@code timeout} bounds the delay, since the command may be blocked on a full pipe. */
    public ShutdownDelay(Duration patience) {
        this.patience = patience;
    }

    /** Until this is called, a signal ends the JVM at once. */
    public void defer() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::holdBack, "brooklet-interruption"));
    }

    public boolean hasCome() {
        return hasCome;
    }

    @Override
    public void close() {
        closed.complete(true);
    }

    private void holdBack() {
        hasCome = true;
        closed.completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }
}
