package io.brooklet.storage.remote;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.time.Clock;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** An asynchronous read from the object store, with its result or failure. */
final class RemoteLoad<T> {

    /** How long readers get the cached failure before the request is repeated. */
    private static final long RETRY_MS = 1_000;

    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private volatile @Nullable T value;
    private volatile @Nullable IOException failure;
    private volatile long endedMs = Long.MAX_VALUE;

    interface Request<T> {
        T run() throws IOException;
    }

    interface Step<T, R> {
        R apply(T value) throws IOException;
    }

    RemoteLoad(Executor readers, Clock clock, Request<T> request) {
        readers.execute(() -> {
            try {
                value = request.run();
            } catch (IOException e) {
                failure = e;
            } finally {
                endedMs = clock.wallMs();
                ended.complete(null);
            }
        });
    }

    /** A load that goes on from this one's value, on the thread that ends it, and fails if this one does. */
    @SuppressWarnings("FutureReturnValueIgnored") // The new load keeps its own outcome.
    <R> RemoteLoad<R> then(Clock clock, Step<T, R> step) {
        return new RemoteLoad<>(ended::thenRun, clock, () -> step.apply(get()));
    }

    /** {@code Long.MAX_VALUE} while it is under way. */
    long endedMs() {
        return endedMs;
    }

    boolean shouldBeRepeated(long nowMs) {
        return endedMs != Long.MAX_VALUE && value == null && Math.abs(nowMs - endedMs) >= RETRY_MS;
    }

    /** Null unless it has succeeded. */
    @Nullable
    T peek() {
        return value;
    }

    T get() throws IOException {
        if (!ended.isDone()) {
            throw new NotLoadedException(ended);
        }
        T result = value;
        if (result == null) {
            throw new RemoteException(
                    requireNonNullElse(failure, new IOException("A remote read failed unexpectedly.")));
        }
        return result;
    }
}
