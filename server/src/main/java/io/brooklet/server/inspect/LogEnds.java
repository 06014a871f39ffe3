package io.brooklet.server.inspect;

import io.brooklet.server.node.Node;
import io.brooklet.server.partition.HighWatermark;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.replication.Leadership;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Partitions' high watermarks, to compare groups' offsets with. A follower learns of a write after the consumers do, so an
 * offset that is past its end is given a moment to come into range. All the waits of one instance share that moment.
 */
final class LogEnds {
    private static final long MAX_WAIT_MS = 500;

    private final Node node;
    private final long deadlineNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(MAX_WAIT_MS);

    LogEnds(Node node) {
        this.node = node;
    }

    /** -1 if the partition is offline here, or this node is out of sync with its leader. */
    long of(TopicPartition id, long groupOffset) throws InterruptedException {
        Leadership.Leader leader = node.leadership().leaderOf(id);
        int self = node.leadership().localNodeId();
        boolean follows = leader.nodeId() != self;
        if (!(node.partitions().replica(id) instanceof Result.Ok<Partition> open)
                || (follows && !leader.inSync().contains(self))) {
            return -1;
        }
        HighWatermark end = open.value().highWatermark();
        long seen = end.offset();
        while (follows && seen < groupOffset && awaitMove(end, seen)) {
            seen = end.offset();
        }
        return seen;
    }

    private boolean awaitMove(HighWatermark end, long seen) throws InterruptedException {
        var moved = new CountDownLatch(1);
        Runnable waiter = moved::countDown;
        end.await(seen, waiter);
        try {
            return moved.await(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS) && end.offset() > seen;
        } finally {
            end.stopAwaiting(waiter);
        }
    }
}
