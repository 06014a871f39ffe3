package io.brooklet.harness.chaos;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.admin.operation.OperationException;
import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.request.Request;
import io.brooklet.harness.fault.LostResponses;
import io.brooklet.harness.finding.OffsetCommit;
import io.brooklet.wire.Message;
import io.brooklet.wire.Printable;
import io.brooklet.wire.TopicIdPartition;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Stops a group's member at one of its commits, so that its test can kill it there. Thread-safe.
 *
 * <p>The member is removed from its group first, and gets no response. So whatever it sends while it shuts down has no effect, as if its
 * process had died, and its successor need not wait for its session to end.
 */
final class KillPoints {
    private static final int MAX_GROUPS = 1_000;

    /** The kill is at one of so many first commits that move an offset, or earlier at one that leaves nothing to read. */
    private static final int FIRST_COMMITS = 4;

    /** If nobody kills the member, it gets a closed connection after this time, and joins again. */
    private static final long MAX_HOLD_MS = 5_000;

    private final Map<String, KillPoint> points = new HashMap<>();

    private static final class KillPoint {
        final int commitNumber;
        final boolean isAfterCommit;
        int commits;
        boolean isTaken;
        boolean isReached;

        /** Any two seeds in a row try both sides of a commit. */
        KillPoint(long seed) {
            commitNumber = 1 + new SplittableRandom(seed).nextInt(FIRST_COMMITS);
            isAfterCommit = seed % 2 == 1;
        }
    }

    synchronized void arm(String groupId, long seed) {
        if (points.containsKey(groupId)) {
            throw OperationException.unable("Group " + Printable.of(groupId)
                    + " has a kill point already: only one of its consumers can be killed.");
        }
        if (points.size() >= MAX_GROUPS) {
            throw OperationException.unable(MAX_GROUPS + " groups have kill points already: remove some first.");
        }
        points.put(groupId, new KillPoint(seed));
    }

    synchronized void disarm(String groupId) {
        points.remove(groupId);
        notifyAll();
    }

    synchronized void disarmAll() {
        points.clear();
        notifyAll();
    }

    /** A kill point that has been reached is returned once. */
    synchronized boolean await(String groupId, Duration limit) throws InterruptedException {
        long deadlineNanos = System.nanoTime() + limit.toNanos();
        KillPoint point = points.get(groupId);
        while (point != null
                && !point.isReached
                && point.equals(points.get(groupId))
                && deadlineNanos - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadlineNanos - System.nanoTime());
        }
        return point != null && point.isReached && points.remove(groupId, point);
    }

    CompletableFuture<? extends Message> intercept(RequestFaults faults, Message body) {
        Coordinators coordinators = faults.coordinators();
        OffsetCommit commit = OffsetCommit.of(body, coordinators.partitions());
        KillPoint point = commit == null ? null : armedFor(commit.groupId());
        if (commit == null || point == null) {
            return faults.handle(body);
        }
        return commit.fetchCurrent(coordinators.groups(), coordinators.partitions())
                .thenComposeAsync(
                        current -> isDue(point, commit, current, coordinators.partitions())
                                ? stop(point, commit, faults, body)
                                : faults.handle(body).thenApply(Message.class::cast),
                        faults.request().connection().eventLoop());
    }

    private synchronized @Nullable KillPoint armedFor(String groupId) {
        KillPoint point = points.get(groupId);
        return point == null || point.isTaken ? null : point;
    }

    private synchronized boolean isDue(
            KillPoint point, OffsetCommit commit, Map<TopicIdPartition, Long> current, Partitions partitions) {
        Collection<Map.Entry<TopicIdPartition, Long>> offsets = commit.offsets().entrySet();
        if (point.isTaken
                || offsets.stream()
                        .noneMatch(each ->
                                each.getValue() > Math.max(0, current.getOrDefault(each.getKey(), Long.MAX_VALUE)))) {
            return false;
        }
        point.isTaken = ++point.commits >= point.commitNumber || commit.leavesNothingToRead(partitions);
        return point.isTaken;
    }

    private CompletableFuture<Message> stop(KillPoint point, OffsetCommit commit, RequestFaults faults, Message body) {
        Request request = faults.request();
        var released = new CompletableFuture<Void>();
        request.whenAbandoned(() -> released.complete(null));
        request.connection().eventLoop().schedule(MAX_HOLD_MS, () -> released.complete(null));
        faults.run()
                .note(
                        ChaosKind.CONSUMER_KILL,
                        request,
                        "commit " + point.commits,
                        point.isAfterCommit ? "after it was stored" : "before it was stored");
        CompletableFuture<?> stored = point.isAfterCommit ? faults.next().handle(request, body) : completedFuture(null);
        return stored.thenCompose(done -> faults.coordinators().groups().expire(commit.groupId(), commit.memberId()))
                .thenRun(() -> reach(point))
                .thenCombine(
                        released, (reached, ended) -> LostResponses.disconnect(request, "chaos killed its consumer"));
    }

    private synchronized void reach(KillPoint point) {
        point.isReached = true;
        notifyAll();
    }
}
