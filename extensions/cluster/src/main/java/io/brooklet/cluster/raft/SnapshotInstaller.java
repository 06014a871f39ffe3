package io.brooklet.cluster.raft;

import io.brooklet.cluster.peer.Peer;
import io.brooklet.cluster.peer.PeerRefusedException;
import io.brooklet.cluster.route.LeaderRouter;
import io.brooklet.time.Scheduler;
import io.brooklet.time.SchedulerThread;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.ratis.server.protocol.TermIndex;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Answers a leader whose Raft log no longer has what this node needs. Ratis would send all of a snapshot's files each time,
 * so this node fetches what it lacks instead, moves its mark, and restarts its Raft server there.
 */
final class SnapshotInstaller implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SnapshotInstaller.class);

    private final RaftServices context;
    private final int group;
    private final Object lock;
    private final SchedulerThread thread;
    private @Nullable CompletableFuture<Optional<TermIndex>> copying;
    private String lastProblem = "";

    /** {@code lock} is the one that is held while the group's logs are changed. */
    SnapshotInstaller(RaftServices context, int group, Object lock) {
        this.context = context;
        this.group = group;
        this.lock = lock;
        thread = new SchedulerThread("brooklet-borrower-" + context.nameOf(group));
    }

    /**
     * Returns an entry up to which the logs have been copied. That is the leader's mark, or an earlier one if a copy has taken
     * long. If none is done yet it throws, and copying goes on until the leader asks again.
     */
    TermIndex fetch(int leaderId, TermIndex mark) throws IOException {
        CompletableFuture<Optional<TermIndex>> current =
                copying != null ? copying : CompletableFuture.supplyAsync(() -> copy(leaderId, mark), thread);
        copying = current;
        try {
            return LeaderRouter.await(current, context.peers().timeoutMs())
                    .orElseThrow(() -> new PeerRefusedException("it could not copy the leader's logs"));
        } finally {
            copying = current.isDone() ? null : current;
        }
    }

    /** For other work that copies logs. */
    Scheduler thread() {
        return thread;
    }

    @Override
    public void close() {
        thread.close();
    }

    private Optional<TermIndex> copy(int leaderId, TermIndex mark) {
        Peer leader = context.peers().get(leaderId);
        try {
            synchronized (lock) {
                context.borrower().catchUp(group, leader);
            }
            LOG.info("Caught up with {} by copying the logs of {}.", context.nameOf(group), leader);
            lastProblem = "";
            return Optional.of(mark);
        } catch (IOException e) {
            if (!context.peers().isClosed() && !lastProblem.equals(e.getMessage())) {
                LOG.warn(
                        "Could not copy the logs of {} from {} ({}). It will be tried again.",
                        context.nameOf(group),
                        leader,
                        e.getMessage());
            }
            lastProblem = String.valueOf(e.getMessage());
            return Optional.empty();
        }
    }
}
