package io.brooklet.cluster.raft;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.cluster.member.NodeStatus;
import io.brooklet.cluster.member.PeerStatusTracker;
import io.brooklet.cluster.member.RaftGroupLayout;
import io.brooklet.time.Scheduler;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.server.DivisionInfo;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns Ratis's state into the leader, leader epoch and ISR that clients see, and starts and ends this node's {@link
 * LeaderTerm}. Only the group's thread changes it.
 */
final class LeadershipTracker {
    private static final Logger LOG = LoggerFactory.getLogger(LeadershipTracker.class);

    private final RaftServices services;
    private final int group;
    private final Scheduler thread;
    private final List<Integer> replicas;
    private final Runnable refresh;
    private volatile Leadership.Leader leader;
    private volatile @Nullable LeaderTerm leaderTerm;
    private @Nullable InSyncTracker followers;
    private Consumer<Boolean> onChange = leads -> {};
    private long lastTerm = -1;
    private long nextTransferNanos = System.nanoTime();
    private boolean isPinned;

    /** {@code refresh} must call {@link #refresh} synchronously. */
    LeadershipTracker(RaftServices services, int group, Scheduler thread, Runnable refresh) {
        this.services = services;
        this.group = group;
        this.thread = thread;
        this.refresh = refresh;
        replicas = services.replicas().layout().replicasOf(group);
        leader = new Leadership.Leader(Leadership.NOBODY, services.epochOf(0), replicas, List.of());
    }

    Leadership.Leader leader() {
        return leader;
    }

    @Nullable
    LeaderTerm leaderTerm() {
        return leaderTerm;
    }

    /** The listener is told whether this node leads: now if it does, and at each change. */
    void watch(Consumer<Boolean> listener) {
        onChange = listener;
        if (leaderTerm != null) {
            listener.accept(true);
        }
    }

    /** While pinned, this node does not transfer leadership back to the preferred leader. */
    void setPinned(boolean pinned) {
        isPinned = pinned;
    }

    /** Updates the leader and the ISR from Ratis's current state. */
    void refresh(RaftServerRun raft) {
        DivisionInfo info = raft.info();
        long term = info.getCurrentTerm();
        RaftPeerId elected = info.getLeaderId();
        boolean isReady = info.isAlive() && info.isLeaderReady();
        if (term != info.getCurrentTerm()) {
            thread.execute(refresh);
            return;
        }
        updateLeaderTerm(raft, term, isReady);
        if (leaderTerm != null) {
            lead(raft, term);
        } else {
            follow(elected == null || !info.isAlive() ? Leadership.NOBODY : RaftTransport.nodeIdOf(elected), term);
        }
    }

    /** Ends this node's leader term, if any. The leader is cleared before the pending commands are failed. */
    void endLeaderTerm() {
        LeaderTerm ended = leaderTerm;
        if (ended != null) {
            leader = new Leadership.Leader(Leadership.NOBODY, leader.epoch(), replicas, leader.inSync());
            leaderTerm = null;
            followers = null;
            isPinned = false;
            onChange.accept(false);
            if (!services.peers().isClosed()) {
                LOG.info("This node no longer leads {}.", services.nameOf(group));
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
        List<Integer> candidates = wanted != Leadership.NOBODY ? List.of(wanted) : replicas;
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
        followers = new InSyncTracker(
                services, group, leader.inSync(), raft.stateMachine().applied().getIndex());
        // Commands for the metadata log do not depend on a metadata offset.
        LongSupplier metadataOffset = group == RaftGroupLayout.METADATA_GROUP
                ? () -> 0
                : services.replicas().metadata()::knownOffset;
        leaderTerm = new LeaderTerm(term, services.epochOf(term), raft, metadataOffset, thread, refresh);
        leader = new Leadership.Leader(services.self(), services.epochOf(term), replicas, leader.inSync());
        raft.transport().announceCommit();
        onChange.accept(true);
        LOG.info("This node leads {} in epoch {}.", services.nameOf(group), leader.epoch());
    }

    private void lead(RaftServerRun raft, long term) {
        InSyncTracker known = requireNonNull(followers);
        known.update(raft.stateMachine().applied().getIndex());
        leader = new Leadership.Leader(
                services.self(),
                services.epochOf(term),
                replicas,
                replicas.stream()
                        .filter(id -> id == services.self() || known.isInSync(id))
                        .toList());
        int preferred = replicas.get(0);
        if (group != RaftGroupLayout.METADATA_GROUP && !isPinned && known.canTakeOver(preferred)) {
            transferIfDue(() -> transferLeadership(raft, preferred));
        }
    }

    /**
     * Reports no leader if the elected one is not serving, since Metadata responses do not list it as a broker. The
     * metadata group's leader need only be reachable: nodes need it before any of them serves.
     */
    private void follow(int elected, long term) {
        int epoch = services.epochOf(term);
        PeerStatusTracker.Report report =
                elected == Leadership.NOBODY ? null : services.peerStatus().of(elected);
        if (report == null || !(group == RaftGroupLayout.METADATA_GROUP ? report.isReachable() : report.isServing())) {
            leader = new Leadership.Leader(Leadership.NOBODY, epoch, replicas, stillInSync(Leadership.NOBODY));
            return;
        }
        NodeStatus.Group told = report.status().groups().get(group);
        boolean isCurrent = told.epoch() == epoch && !told.inSync().isEmpty();
        leader = new Leadership.Leader(elected, epoch, replicas, isCurrent ? told.inSync() : stillInSync(elected));
    }

    private List<Integer> stillInSync(int elected) {
        return replicas.stream()
                .filter(id -> id == elected
                        || (leader.inSync().contains(id)
                                && (id == services.self()
                                        || services.peerStatus().isServing(id))))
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
