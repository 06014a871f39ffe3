package io.brooklet.cluster.raft;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.brooklet.cluster.peer.Peer;
import io.brooklet.cluster.peer.RefusedException;
import io.brooklet.time.SchedulerThread;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Answers a leader whose Raft log no longer has what this node needs. Ratis would send all of a snapshot's files each time,
 * so this node fetches what it lacks instead, moves its mark, and restarts its Raft server there.
 */
final class Snapshots implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Snapshots.class);

    private final Context context;
    private final int group;
    private final Object lock;
    private final SchedulerThread thread;
    private CompletableFuture<Long> copied = completedFuture(-1L);
    private String lastProblem = "";

    /** {@code lock} is the one that is held while the group's logs are changed. */
    Snapshots(Context context, int group, Object lock) {
        this.context = context;
        this.group = group;
        this.lock = lock;
        thread = new SchedulerThread("brooklet-borrower-" + context.nameOf(group));
    }

    /** Returns if the logs have all up to the leader's mark. Otherwise it throws, and copying goes on until the leader asks again. */
    void require(int leaderId, long index) throws IOException {
        if (!copied.isDone()) {
            await();
        }
        if (copied.join() < index) {
            copied = CompletableFuture.supplyAsync(() -> copy(leaderId, index), thread);
            await();
        }
        if (copied.join() < index) {
            throw new RefusedException("it could not copy the leader's logs");
        }
    }

    @Override
    public void close() {
        thread.close();
    }

    private void await() throws RefusedException {
        try {
            copied.get(context.peers().timeoutMs(), MILLISECONDS);
        } catch (TimeoutException e) {
            throw new RefusedException("it is still copying the leader's logs");
        } catch (InterruptedException | ExecutionException e) {
            copied = completedFuture(-1L);
            throw new IllegalStateException(e);
        }
    }

    /** The index up to which the logs are now known to have everything. */
    private long copy(int leaderId, long index) {
        Peer leader = context.peers().get(leaderId);
        try {
            synchronized (lock) {
                context.borrower().catchUp(group, leader);
            }
            LOG.info("Caught up with {} by copying the logs of {}.", context.nameOf(group), leader);
            lastProblem = "";
            return index;
        } catch (IOException e) {
            if (!context.peers().isClosed() && !lastProblem.equals(e.getMessage())) {
                LOG.warn(
                        "Could not copy the logs of {} from {} ({}). It will be tried again.",
                        context.nameOf(group),
                        leader,
                        e.getMessage());
            }
            lastProblem = String.valueOf(e.getMessage());
            return -1;
        }
    }
}
