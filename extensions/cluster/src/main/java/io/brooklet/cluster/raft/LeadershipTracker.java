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

    private final RaftServices context;
    private final int group;
    private final Scheduler thread;
    private final List<Integer> replicas;
    private final Runnable review;
    private volatile Leadership.Leader leader;
    private volatile @Nullable LeaderTerm tenure;
    private @Nullable InSyncTracker followers;
    private Consumer<Boolean> onChange = leads -> {};
    private long lastTerm = -1;
    private long nextTransferNanos = System.nanoTime();
    private boolean isPinned;

    /** {@code refresh} must call {@link #refresh} synchronously. */
    LeadershipTracker(RaftServices context, int group, Scheduler thread, Runnable review) {
        this.context = context;
        this.group = group;
        this.thread = thread;
        this.review = review;
        replicas = context.replicas().layout().replicasOf(group);
        leader = new Leadership.Leader(Leadership.NOBODY, context.epochOf(0), replicas, List.of());
    }

    Leadership.Leader leader() {
        return leader;
    }

    @Nullable
    LeaderTerm tenure() {
        return tenure;
    }

    /** The listener is told whether this node leads: now if it does, and at each change. */
    void watch(Consumer<Boolean> listener) {
        onChange = listener;
        if (tenure != null) {
            listener.accept(true);
        }
    }

    /** While pinned, this node does not transfer leadership back to the preferred leader. */
    void setPinned(boolean pinned) {
        isPinned = pinned;
    }

    /** Updates the leader and the ISR from Ratis's current state. */
    void review(RaftServerRun raft) {
        DivisionInfo info = raft.info();
        long term = info.getCurrentTerm();
        RaftPeerId elected = info.getLeaderId();
        boolean isReady = info.isAlive() && info.isLeaderReady();
        if (term != info.getCurrentTerm()) {
            thread.execute(review);
            return;
        }
        matchTenure(raft, term, isReady);
        if (tenure != null) {
            lead(raft, term);
        } else {
            follow(elected == null || !info.isAlive() ? Leadership.NOBODY : RaftTransport.nodeIdOf(elected), term);
        }
    }

    /** Ends this node's leader term, if any. The leader is cleared before the pending commands are failed. */
    void vacate() {
        LeaderTerm ended = tenure;
        if (ended != null) {
            leader = new Leadership.Leader(Leadership.NOBODY, leader.epoch(), replicas, leader.inSync());
            tenure = null;
            followers = null;
            isPinned = false;
            onChange.accept(false);
            if (!context.peers().isClosed()) {
                LOG.info("This node no longer leads {}.", context.nameOf(group));
            }
            ended.end();
        }
    }

    /** Transfers leadership, to any eligible node if given {@link Leadership#NOBODY}. True if one was elected. */
    CompletableFuture<Boolean> handOver(RaftServerRun raft, int wanted) {
        LeaderTerm current = tenure;
        InSyncTracker known = followers;
        if (current == null || known == null || current.isDraining() || wanted == context.self()) {
            return completedFuture(current != null && wanted == context.self());
        }
        List<Integer> candidates = wanted != Leadership.NOBODY ? List.of(wanted) : replicas;
        Optional<Integer> heir = candidates.stream().filter(known::canTakeOver).findFirst();
        if (heir.isEmpty()) {
            return completedFuture(false);
        }
        int timeoutMs = context.peers().timeoutMs();
        return current.drain()
                .thenComposeAsync(
                        drained -> current.isOver() ? completedFuture(false) : raft.transferTo(heir.get(), timeoutMs),
                        thread)
                .whenCompleteAsync(
                        (moved, bug) -> {
                            review.run();
                            current.resume();
                        },
                        thread);
    }

    /** A Raft term gets at most one {@link LeaderTerm}. A leader that cannot start one steps down. */
    private void matchTenure(RaftServerRun raft, long term, boolean isReady) {
        boolean isStuck = raft.applier().isStuck();
        LeaderTerm current = tenure;
        if (current != null && isReady && !isStuck && current.term() == term && !current.isOver()) {
            return;
        }
        vacate();
        if (raft.info().isLeader() && (isStuck || term == lastTerm)) {
            transferIfDue(
                    () -> raft.transferTo(Leadership.NOBODY, context.peers().timeoutMs()));
        } else if (isReady
                && !isStuck
                && term > lastTerm
                && raft.applier().settled().isDone()) {
            takeUp(raft, term);
        }
    }

    private void takeUp(RaftServerRun raft, long term) {
        lastTerm = term;
        followers = new InSyncTracker(
                context, group, leader.inSync(), raft.applier().applied().getIndex());
        // Commands for the metadata log do not depend on a metadata offset.
        LongSupplier metadataOffset = group == RaftGroupLayout.METADATA_GROUP
                ? () -> 0
                : context.replicas().metadata()::knownOffset;
        tenure = new LeaderTerm(term, context.epochOf(term), raft, metadataOffset, thread, review);
        leader = new Leadership.Leader(context.self(), context.epochOf(term), replicas, leader.inSync());
        raft.transport().announceCommit();
        onChange.accept(true);
        LOG.info("This node leads {} in epoch {}.", context.nameOf(group), leader.epoch());
    }

    private void lead(RaftServerRun raft, long term) {
        InSyncTracker known = requireNonNull(followers);
        known.update(raft.applier().applied().getIndex());
        leader = new Leadership.Leader(
                context.self(),
                context.epochOf(term),
                replicas,
                replicas.stream()
                        .filter(id -> id == context.self() || known.isInSync(id))
                        .toList());
        int preferred = replicas.get(0);
        if (group != RaftGroupLayout.METADATA_GROUP && !isPinned && known.canTakeOver(preferred)) {
            transferIfDue(() -> handOver(raft, preferred));
        }
    }

    /**
     * Reports no leader if the elected one is not serving, since Metadata responses do not list it as a broker. The
     * metadata group's leader need only be reachable: nodes need it before any of them serves.
     */
    private void follow(int elected, long term) {
        int epoch = context.epochOf(term);
        PeerStatusTracker.Report report =
                elected == Leadership.NOBODY ? null : context.roster().of(elected);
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
                                && (id == context.self() || context.roster().isServing(id))))
                .toList();
    }

    /** Writes pause during a transfer, so a failed one is not retried soon. */
    @SuppressWarnings("FutureReturnValueIgnored") // The next review sees what came of it.
    private void transferIfDue(Supplier<CompletableFuture<Boolean>> transfer) {
        if (System.nanoTime() - nextTransferNanos >= 0) {
            nextTransferNanos =
                    System.nanoTime() + MILLISECONDS.toNanos(context.peers().patienceMs());
            transfer.get()
                    .thenAcceptAsync(
                            moved -> nextTransferNanos = moved ? System.nanoTime() : nextTransferNanos, thread);
        }
    }
}
