package io.brooklet.broker.api.records;

import io.brooklet.time.Scheduler;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A long-polling Fetch. It reads again whenever a high watermark moves or a remote read completes, until it has enough
 * bytes or its maximum wait has passed.
 */
final class DelayedFetch {
    /** The wait after a failure of the remote tier: long enough that no consumer spins, and over before the store is asked again. */
    private static final int FAILURE_WAIT_MS = 250;

    private final Supplier<FetchAttempt> attempts;
    private final Scheduler eventLoop;
    private final CompletableFuture<FetchAttempt> outcome = new CompletableFuture<>();
    private final AtomicBoolean woken = new AtomicBoolean();
    private final Runnable waiter = this::wake;
    private List<FetchAttempt.Seen> watched = List.of();
    private Scheduler.@Nullable Timer deadline;
    private Scheduler.@Nullable Timer failureDeadline;

    DelayedFetch(Supplier<FetchAttempt> attempts, Scheduler eventLoop) {
        this.attempts = attempts;
        this.eventLoop = eventLoop;
    }

    CompletableFuture<FetchAttempt> start(int maxWaitMs) {
        attempt(maxWaitMs <= 0);
        if (!outcome.isDone()) {
            deadline = eventLoop.schedule(maxWaitMs, this::expire);
        }
        return outcome;
    }

    void expire() {
        attempt(true);
    }

    /** Runs on the thread that appended. However many appends come before the event loop gets to it, it reads once. */
    private void wake() {
        if (woken.compareAndSet(false, true)) {
            eventLoop.execute(() -> {
                woken.set(false);
                attempt(false);
            });
        }
    }

    private void attempt(boolean last) {
        if (outcome.isDone()) {
            return;
        }
        watched.forEach(seen -> seen.watermark().stopAwaiting(waiter));
        try {
            FetchAttempt attempt = attempts.get();
            if (last || attempt.isEnough()) {
                attempt.countAsFetched();
                outcome.complete(attempt);
            } else {
                attempt.discard();
                watched = attempt.seen();
                watched.forEach(seen -> seen.watermark().await(seen.offset(), waiter));
                attempt.pending().forEach(read -> read.thenRun(waiter));
                if (attempt.remoteTierFailed() && failureDeadline == null) {
                    failureDeadline = eventLoop.schedule(FAILURE_WAIT_MS, this::expire);
                }
            }
        } catch (RuntimeException e) {
            outcome.completeExceptionally(e);
        }
        if (outcome.isDone() && deadline != null) {
            deadline.cancel();
        }
    }
}
