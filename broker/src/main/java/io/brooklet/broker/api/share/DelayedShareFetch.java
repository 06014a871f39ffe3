package io.brooklet.broker.api.share;

import io.brooklet.broker.partition.HighWatermark;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.share.ShareSessions.SessionRequest;
import io.brooklet.coordinator.sharepartition.AcquireRequest;
import io.brooklet.coordinator.sharepartition.ShareAcquiredRecords;
import io.brooklet.time.Scheduler;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.api.ShareFetchRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A long-polling ShareFetch. It tries again whenever records may have become available, until it acquires some or its
 * maximum wait has passed. It belongs to an event loop.
 */
final class DelayedShareFetch {
    private final ShareFetchHandler handler;
    private final ShareFetchRequest fetch;
    private final SessionRequest turn;
    private final Scheduler eventLoop;
    private final CompletableFuture<Map<TopicIdPartition, Result<ShareAcquiredRecords>>> outcome =
            new CompletableFuture<>();
    private final AtomicBoolean woken = new AtomicBoolean();
    private final Runnable waiter = this::wake;
    private final List<HighWatermark> watched = new ArrayList<>();
    private Scheduler.@Nullable Timer deadline;
    private boolean attempting;
    private boolean tryAgain;
    private boolean timeIsUp;

    DelayedShareFetch(ShareFetchHandler handler, ShareFetchRequest fetch, SessionRequest turn, Scheduler eventLoop) {
        this.handler = handler;
        this.fetch = fetch;
        this.turn = turn;
        this.eventLoop = eventLoop;
    }

    CompletableFuture<Map<TopicIdPartition, Result<ShareAcquiredRecords>>> start() {
        timeIsUp = fetch.maxWaitMs() <= 0 || fetch.minBytes() <= 0;
        if (!timeIsUp) {
            deadline = eventLoop.schedule(fetch.maxWaitMs(), () -> {
                timeIsUp = true;
                attempt();
            });
        }
        attempt();
        return outcome;
    }

    /** The client has disconnected, so no more records are acquired. */
    void abandon() {
        finish(Map.of());
    }

    private void wake() {
        if (woken.compareAndSet(false, true)) {
            eventLoop.execute(() -> {
                woken.set(false);
                attempt();
            });
        }
    }

    /** It registers its watchers before it reads, so that it cannot miss an append in between. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failure goes to the outcome.
    private void attempt() {
        tryAgain = attempting;
        if (attempting || outcome.isDone()) {
            return;
        }
        if (!handler.sessions().isOpen(turn.member())) {
            abandon();
            return;
        }
        attempting = true;
        boolean last = timeIsUp;
        watch();
        var demand = new AcquireRequest(
                turn.member().id(),
                turn.partitions(),
                fetch.maxRecords(),
                fetch.batchSize(),
                fetch.shareAcquireMode() == ShareFetchHandler.RECORD_LIMIT,
                last ? 0 : fetch.minBytes(),
                handler.maxBytes(fetch),
                waiter);
        handler.shareCoordinator()
                .acquire(turn.member().groupId(), demand)
                .thenAcceptAsync(acquisitions -> consider(acquisitions, last), eventLoop)
                .exceptionally(bug -> {
                    outcome.completeExceptionally(bug);
                    return null;
                });
    }

    private void consider(Map<TopicIdPartition, Result<ShareAcquiredRecords>> acquisitions, boolean last) {
        attempting = false;
        boolean gotRecords = acquisitions.values().stream()
                .anyMatch(result ->
                        result.fold(acquisition -> !acquisition.ranges().isEmpty(), failure -> false));
        if (last || gotRecords || watched.isEmpty()) {
            finish(acquisitions);
        } else if (tryAgain) {
            attempt();
        }
    }

    private void watch() {
        stopWatching();
        for (TopicIdPartition id : turn.partitions()) {
            if (handler.partitions().leader(id) instanceof Result.Ok<Partition> open) {
                HighWatermark watermark = open.value().highWatermark();
                watched.add(watermark);
                watermark.await(watermark.offset(), waiter);
            }
        }
    }

    private void stopWatching() {
        watched.forEach(watermark -> watermark.stopAwaiting(waiter));
        watched.clear();
    }

    private void finish(Map<TopicIdPartition, Result<ShareAcquiredRecords>> acquisitions) {
        stopWatching();
        if (deadline != null) {
            deadline.cancel();
        }
        outcome.complete(acquisitions);
    }
}
