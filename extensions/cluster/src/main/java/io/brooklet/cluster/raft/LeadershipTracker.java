package io.brooklet.cluster.raft;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.cluster.member.NodeStatus;
import io.brooklet.cluster.member.RaftGroupDefinition;
import io.brooklet.time.Scheduler;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.ratis.server.DivisionInfo;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts and ends this node's {@link LeaderTerm} as Ratis's state changes, and tracks the ISR while it leads. Only the
 * group's thread changes it.
 */
final class LeadershipTracker {
    private static final Logger LOG = LoggerFactory.getLogger(LeadershipTracker.class);

    private final RaftServices services;
    private final RaftGroupDefinition group;
    private final Scheduler thread;

    private final Runnable refresh;
    private volatile NodeStatus.@Nullable Lead lead;
    private volatile @Nullable LeaderTerm leaderTerm;
    private @Nullable InSyncTracker followers;

    private long lastTerm = -1;
    private long nextTransferNanos = System.nanoTime();
    private boolean isPinned;

    /** {@code refresh} must call {@link #refresh} synchronously. */
    LeadershipTracker(RaftServices services, RaftGroupDefinition group, Scheduler thread, Runnable refresh) {
        this.services = services;
        this.group = group;
        this.thread = thread;
        this.refresh = refresh;
    }

    /** Null unless this node leads. */
    NodeStatus.@Nullable Lead lead() {
        return lead;
    }

    @Nullable
    LeaderTerm leaderTerm() {
        return leaderTerm;
    }

    /** While pinned, this node does not transfer leadership back to the preferred leader. */
    void setPinned(boolean pinned) {
        isPinned = pinned;
    }

    /** Updates the term and the ISR from Ratis's current state. */
    void refresh(RaftServerRun raft) {
        DivisionInfo info = raft.info();
        long term = info.getCurrentTerm();

        boolean isReady = info.isAlive() && info.isLeaderReady();
        if (term != info.getCurrentTerm()) {
            thread.execute(refresh);
            return;
        }
        updateLeaderTerm(raft, term, isReady);
        NodeStatus.Lead current = lead;
        if (current != null) {
            updateInSync(raft, current);
        }
    }

    /** Ends this node's leader term, if any. The leader is cleared before the pending commands are failed. */
    void endLeaderTerm() {
        LeaderTerm ended = leaderTerm;
        if (ended != null) {
            lead = null;
            leaderTerm = null;
            followers = null;
            isPinned = false;
            services.afterLeaderChange().accept(group.number());
            if (!services.peers().isClosed()) {
                LOG.info("This node no longer leads {}.", group.name());
            }
            ended.end();
        }
    }

    /** Transfers leadership, to any eligible node if given {@link Leadership#NOBODY}. True if one was elected. */
    CompletableFuture<Boolean> transferLeadership(RaftServerRun raft, int wanted) {
        LeaderTerm current = leaderTerm;
        InSyncTracker known = followers;
        if (current == null || known == null || current.isDraining() || wanted == services.self()) {
            return completedFuture(current != null && wanted == services.self());
        }
        List<Integer> candidates = wanted != Leadership.NOBODY ? List.of(wanted) : group.replicas();
        Optional<Integer> newLeader =
                candidates.stream().filter(known::canTakeOver).findFirst();
        if (newLeader.isEmpty()) {
            return completedFuture(false);
        }
        int timeoutMs = services.peers().timeoutMs();
        return current.drain()
                .thenComposeAsync(
                        drained ->
                                current.isOver() ? completedFuture(false) : raft.transferTo(newLeader.get(), timeoutMs),
                        thread)
                .whenCompleteAsync(
                        (moved, bug) -> {
                            refresh.run();
                            current.resume();
                        },
                        thread);
    }

    /** A Raft term gets at most one {@link LeaderTerm}. A leader that cannot start one steps down. */
    private void updateLeaderTerm(RaftServerRun raft, long term, boolean isReady) {
        boolean isStuck = raft.stateMachine().isStuck();
        LeaderTerm current = leaderTerm;
        if (current != null && isReady && !isStuck && current.term() == term && !current.isOver()) {
            return;
        }
        endLeaderTerm();
        if (raft.info().isLeader() && (isStuck || term == lastTerm)) {
            transferIfDue(
                    () -> raft.transferTo(Leadership.NOBODY, services.peers().timeoutMs()));
        } else if (isReady
                && !isStuck
                && term > lastTerm
                && raft.stateMachine().settled().isDone()) {
            startLeaderTerm(raft, term);
        }
    }

    private void startLeaderTerm(RaftServerRun raft, long term) {
        lastTerm = term;
        var known = new InSyncTracker(
                services,
                group,
                services.leaders().of(group.number()).inSync(),
                raft.stateMachine().applied().getIndex());
        var started = new LeaderTerm(services, group, term, raft, thread, refresh);
        followers = known;
        leaderTerm = started;
        lead = new NodeStatus.Lead(services.epochOf(term), started.metadataOffset(), inSync(known));
        raft.transport().announceCommit();
        services.afterLeaderChange().accept(group.number());
        LOG.info("This node leads {} in epoch {}.", group.name(), services.epochOf(term));
    }

    private void updateInSync(RaftServerRun raft, NodeStatus.Lead current) {
        InSyncTracker known = requireNonNull(followers);
        known.update(raft.stateMachine().applied().getIndex());
        lead = new NodeStatus.Lead(current.epoch(), current.metadataOffset(), inSync(known));
        int preferred = group.replicas().get(0);
        if (!group.isMetadata() && !isPinned && known.canTakeOver(preferred)) {
            transferIfDue(() -> transferLeadership(raft, preferred));
        }
    }

    private List<Integer> inSync(InSyncTracker known) {
        return group.replicas().stream()
                .filter(id -> id == services.self() || known.isInSync(id))
                .toList();
    }

    /** Writes pause during a transfer, so a failed one is not retried soon. */
    @SuppressWarnings("FutureReturnValueIgnored") // The next review sees what came of it.
    private void transferIfDue(Supplier<CompletableFuture<Boolean>> transfer) {
        if (System.nanoTime() - nextTransferNanos >= 0) {
            nextTransferNanos =
                    System.nanoTime() + MILLISECONDS.toNanos(services.peers().requestTimeoutMs());
            transfer.get()
                    .thenAcceptAsync(
                            moved -> nextTransferNanos = moved ? System.nanoTime() : nextTransferNanos, thread);
        }
    }
}
