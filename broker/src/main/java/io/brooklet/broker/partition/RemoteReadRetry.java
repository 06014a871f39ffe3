package io.brooklet.broker.partition;

import io.brooklet.storage.remote.NotLoadedException;
import io.brooklet.storage.remote.RemoteException;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Retries a read of a log until the remote tier has loaded the data, for callers that cannot long-poll. */
public final class RemoteReadRetry {

    private static final long LIMIT_SECONDS = 30;

    /** Something that may throw {@link NotLoadedException}, and can be repeated. */
    public interface Read<T> {
        T run() throws IOException;
    }

    private RemoteReadRetry() {}

    /** Blocks. The read runs on the caller's thread. */
    public static <T> T await(Read<T> read) throws IOException {
        long deadlineNanos = deadlineNanos();
        while (true) {
            try {
                return read.run();
            } catch (NotLoadedException pending) {
                worthTrying(pending, deadlineNanos).join();
            }
        }
    }

    /** Holds no thread while it waits. The read runs on the executor, and its {@link IOException} fails the result. */
    public static <T> CompletableFuture<T> later(Read<T> read, Executor executor) {
        var result = new CompletableFuture<T>();
        long deadlineNanos = deadlineNanos();
        executor.execute(() -> attempt(read, executor, deadlineNanos, result));
        return result;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Every failure goes to the result.
    private static <T> void attempt(Read<T> read, Executor executor, long deadlineNanos, CompletableFuture<T> result) {
        try {
            try {
                result.complete(read.run());
            } catch (NotLoadedException pending) {
                worthTrying(pending, deadlineNanos)
                        .thenRunAsync(() -> attempt(read, executor, deadlineNanos, result), executor);
            }
        } catch (IOException | RuntimeException e) {
            result.completeExceptionally(e);
        }
    }

    private static CompletableFuture<Boolean> worthTrying(NotLoadedException pending, long deadlineNanos)
            throws RemoteException {
        long leftNanos = deadlineNanos - System.nanoTime();
        if (leftNanos <= 0) {
            throw new RemoteException("The remote tier has not answered in " + LIMIT_SECONDS + " seconds: try again.");
        }
        var ready = new CompletableFuture<Boolean>();
        pending.thenRun(() -> ready.complete(true));
        return ready.completeOnTimeout(false, leftNanos, TimeUnit.NANOSECONDS);
    }

    private static long deadlineNanos() {
        return System.nanoTime() + TimeUnit.SECONDS.toNanos(LIMIT_SECONDS);
    }
}
