package io.brooklet.cluster.raft;

import io.brooklet.cluster.member.RaftGroupDefinition;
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
 * Handles InstallSnapshot on a follower that is behind the leader's Raft log. Ratis would send every file each time, so
 * the follower fetches only what it lacks, and then advances its checkpoint and restarts its Ratis server there.
 */
final class SnapshotInstaller implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SnapshotInstaller.class);

    private final RaftServices services;
    private final RaftGroupDefinition group;
    private final Object lock;
    private final SchedulerThread thread;
    private @Nullable CompletableFuture<Optional<TermIndex>> copying;
    private String lastProblem = "";

    /** {@code lock} is the one that is held while the group's logs are changed. */
    SnapshotInstaller(RaftServices services, RaftGroupDefinition group, Object lock) {
        this.services = services;
        this.group = group;
        this.lock = lock;
        thread = new SchedulerThread("brooklet-snapshot-fetcher-" + group.name());
    }

    /**
     * Returns the entry up to which the logs were copied: the leader's checkpoint, or an earlier one if the copy was
     * slow. Throws if the copy is not finished, which then continues until the leader's next request.
     */
    TermIndex fetch(int leaderId, TermIndex checkpoint) throws IOException {
        CompletableFuture<Optional<TermIndex>> current =
                copying != null ? copying : CompletableFuture.supplyAsync(() -> copy(leaderId, checkpoint), thread);
        copying = current;
        try {
            return LeaderRouter.await(current, services.peers().timeoutMs())
                    .orElseThrow(() -> new PeerRefusedException("it could not copy the leader's logs"));
        } finally {
            copying = current.isDone() ? null : current;
        }
    }

    /** The thread that copies logs. Repairs run on it too. */
    Scheduler thread() {
        return thread;
    }

    @Override
    public void close() {
        thread.close();
    }

    private Optional<TermIndex> copy(int leaderId, TermIndex checkpoint) {
        String leader = "node " + leaderId;
        try {
            synchronized (lock) {
                services.snapshotFetcher(group)
                        .catchUp(group.number(), services.peers().get(leaderId));
            }
            LOG.info("Caught up with {} by copying the logs of {}.", group.name(), leader);
            lastProblem = "";
            return Optional.of(checkpoint);
        } catch (IOException e) {
            if (!services.peers().isClosed() && !lastProblem.equals(e.getMessage())) {
                LOG.warn(
                        "Could not copy the logs of {} from {} ({}). It will be tried again.",
                        group.name(),
                        leader,
                        e.getMessage());
            }
            lastProblem = String.valueOf(e.getMessage());
            return Optional.empty();
        }
    }
}
