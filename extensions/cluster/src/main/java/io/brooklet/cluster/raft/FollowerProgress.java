package io.brooklet.cluster.raft;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.wire.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** What the followers have acknowledged in one term, and the requests that wait for enough of them. It is thread-safe. */
final class FollowerProgress {
    private final Map<Integer, Acknowledged> byFollower = new HashMap<>();
    private final List<Waiter> waiters = new ArrayList<>();

    private boolean isOver;

    /** The follower has synced the log up to the index, and was in this term after the time. */
    private record Acknowledged(long index, long sentNanos) {}

    private record Waiter(int followers, Predicate<Acknowledged> test, CompletableFuture<ErrorCode> result) {}

    /** Notes the response to a request that was sent at that time. {@code index} is -1 if it shows nothing of the log. */
    void acknowledge(int follower, long index, long sentNanos) {
        var done = new ArrayList<Waiter>();
        synchronized (this) {
            byFollower.merge(
                    follower,
                    new Acknowledged(index, sentNanos),
                    (old, next) -> new Acknowledged(Math.max(old.index, index), sentNanos));
            waiters.removeIf(waiter -> waiter.result.isDone() || (isMet(waiter) && done.add(waiter)));
        }
        done.forEach(waiter -> waiter.result.complete(ErrorCode.NONE));
    }

    /** Completes once that many followers have answered a request that was sent after the time. */
    CompletableFuture<ErrorCode> awaitResponsesSince(long nanos, int followers) {
        return await(followers, acknowledged -> acknowledged.sentNanos - nanos > 0);
    }

    /** Completes once that many followers have the entry. */
    CompletableFuture<ErrorCode> awaitEntry(long index, int followers) {
        return await(followers, acknowledged -> acknowledged.index >= index);
    }

    /** Fails every wait, now and later. */
    void end() {
        List<Waiter> failed;
        synchronized (this) {
            isOver = true;
            failed = List.copyOf(waiters);
            waiters.clear();
        }
        failed.forEach(waiter -> waiter.result.complete(ErrorCode.NOT_LEADER_OR_FOLLOWER));
    }

    private synchronized CompletableFuture<ErrorCode> await(int followers, Predicate<Acknowledged> test) {
        var waiter = new Waiter(followers, test, new CompletableFuture<>());
        if (isOver || isMet(waiter)) {
            return completedFuture(isOver ? ErrorCode.NOT_LEADER_OR_FOLLOWER : ErrorCode.NONE);
        }
        waiters.add(waiter);
        return waiter.result;
    }

    private boolean isMet(Waiter waiter) {
        return byFollower.values().stream().filter(waiter.test).count() >= waiter.followers;
    }
}
