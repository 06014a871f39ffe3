package io.brooklet.server.control;

import io.brooklet.time.SchedulerThread;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Runs the controls' operations one at a time, on a thread that a test's interrupt cannot reach. */
final class ControlThread implements AutoCloseable {
    private final SchedulerThread thread = new SchedulerThread("brooklet-controls");
    private boolean closed;

    interface Operation<T> {
        T run() throws IOException;
    }

    /** An interrupt neither ends the wait for the operation nor is lost. */
    <T> T call(Operation<T> operation) {
        var outcome = new CompletableFuture<T>();
        synchronized (this) {
            requireOpen();
            thread.execute(() -> {
                try {
                    outcome.complete(operation.run());
                } catch (IOException e) {
                    outcome.completeExceptionally(ControlException.unable(String.valueOf(e.getMessage()))
                            .initCause(e));
                } catch (RuntimeException | Error e) {
                    outcome.completeExceptionally(e);
                }
            });
        }
        try {
            return outcome.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    synchronized void requireOpen() {
        if (closed) {
            throw ControlException.unable("The broker is closed.");
        }
    }

    /** Waits for the operations under way, and refuses later ones. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        thread.close();
    }
}
