package io.brooklet.cluster.raft;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.brooklet.broker.replication.LogCommand;
import io.brooklet.broker.replication.Replication;
import io.brooklet.cluster.member.NodeStatus;
import io.brooklet.cluster.member.RaftGroupDefinition;
import io.brooklet.cluster.peer.PeerRefusedException;
import io.brooklet.cluster.peer.RaftPosition;
import io.brooklet.time.SchedulerThread;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.TopicIdPartition;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.apache.ratis.server.protocol.TermIndex;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One Raft group on this node: its Ratis server, leadership, checkpoints and repairs. It is thread-safe. */
public final class ReplicatedGroup implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ReplicatedGroup.class);

    /** Roughly what a restart replays, and half of what the Raft log retains for a lagging follower. */
    private static final long CHECKPOINT_BYTES = 64 << 20;

    private final RaftServices services;
    private final RaftGroupDefinition group;
    private final RaftPosition floor;
    private final ReplicaRepair repair;
    private final Object lock = new Object();
    private final SchedulerThread thread;
    private final RaftCheckpointer checkpointer;
    private final SnapshotInstaller snapshots;
    private final RaftRequestHandler requestHandler;
    private final LeadershipTracker leadership;
    private final AtomicLong bytesSinceCheckpoint = new AtomicLong();
    private final AtomicBoolean isRefreshDue = new AtomicBoolean();
    private volatile @Nullable RaftServerRun raft;
    private volatile boolean isLeaving;
    private boolean isClosed;
    private long nextReopeningNanos = System.nanoTime();

    /** For {@code floor}, see {@link io.brooklet.cluster.member.VoteFloor}. */
    ReplicatedGroup(RaftServices services, RaftGroupDefinition group, RaftPosition floor) throws IOException {
        this.services = services;
        this.group = group;
        this.floor = floor;
        thread = new SchedulerThread("brooklet-" + name());
        checkpointer = new RaftCheckpointer(services, group);
        repair = new ReplicaRepair(services, group, checkpointer);
        snapshots = new SnapshotInstaller(services, group, lock);
        requestHandler = new RaftRequestHandler(this, floor, snapshots);
        leadership = new LeadershipTracker(services, group, thread, this::refresh);
    }

    public RaftGroupDefinition definition() {
        return group;
    }

    public String name() {
        return group.name();
    }

    ReplicaRepair repair() {
        return repair;
    }

    RaftRequestHandler requestHandler() {
        return requestHandler;
    }

    /** Starts the Raft server: at once if the logs are whole, and otherwise once they have been repaired. */
    synchronized void start() throws IOException {
        if (repair.damaged().isEmpty()) {
            raft = newRaft();
        }
        snapshots.thread().repeat(0, services.peers().timeoutMs(), this::recover);
        thread.repeat(0, services.peerStatus().intervalMs(), this::refresh);
    }

    public boolean isLeader() {
        return leadership.leaderTerm() != null;
    }

    /** See {@link Replication#commit}. */
    public CompletableFuture<ErrorCode> commit(TopicIdPartition id, LogCommand command) {
        return asLeader(leaderTerm -> leaderTerm.commit(id, command));
    }

    /** See {@link LeaderTerm#confirm}. */
    public CompletableFuture<ErrorCode> confirmLeader() {
        return asLeader(LeaderTerm::confirm);
    }

    /** See {@link LeaderTerm#awaitReplicas}. */
    public CompletableFuture<ErrorCode> awaitReplicas(int count) {
        return asLeader(leaderTerm -> leaderTerm.awaitReplicas(count));
    }

    /** See {@link LeaderTerm#barrier}. The result is the term in which it was committed, unless it failed. */
    public CompletableFuture<OptionalLong> barrier(TopicIdPartition anyOfTheGroup) {
        LeaderTerm leaderTerm = leadership.leaderTerm();
        return leaderTerm == null
                ? completedFuture(OptionalLong.empty())
                : leaderTerm
                        .barrier(anyOfTheGroup)
                        .thenApply(error ->
                                error == ErrorCode.NONE ? OptionalLong.of(leaderTerm.term()) : OptionalLong.empty());
    }

    /** See {@link RaftStateMachine#settled}. */
    public CompletableFuture<Void> settled() {
        RaftServerRun current = raft;
        return current == null ? completedFuture(null) : current.stateMachine().settled();
    }

    public long appliedIndex() {
        RaftServerRun current = raft;
        return Math.max(
                checkpointer.checkpoint().index(),
                current == null ? -1 : current.stateMachine().applied().getIndex());
    }

    /** It takes no lock. */
    public Optional<NodeStatus.Lead> lead() {
        return Optional.ofNullable(leadership.lead());
    }

    /** Empty unless its Raft server is running. */
    public Optional<RaftPosition> position() {
        return Optional.ofNullable(raft).map(RaftServerRun::position).map(floor::max);
    }

    /** See {@link RaftTransport#announceCommit}. */
    public void announceCommit() {
        RaftServerRun current = raft;
        if (current != null && leadership.leaderTerm() != null) {
            current.transport().announceCommit();
        }
    }

    /** See {@link LeadershipTracker#transferLeadership}. */
    public CompletableFuture<Boolean> transferLeadership(int nodeId) {
        return CompletableFuture.supplyAsync(() -> Optional.ofNullable(raft), thread)
                .thenComposeAsync(
                        current -> current.map(running -> leadership.transferLeadership(running, nodeId))
                                .orElse(completedFuture(false)),
                        thread);
    }

    public void setPinned(boolean pinned) {
        thread.execute(() -> leadership.setPinned(pinned));
    }

    /** From now on this node is not a candidate in any election. */
    void beginLeaving() {
        isLeaving = true;
    }

    private void refreshSoon() {
        if (isRefreshDue.compareAndSet(false, true)) {
            thread.execute(() -> {
                isRefreshDue.set(false);
                refresh();
            });
        }
    }

    /** Syncs the applied commands. Purges the Raft log only to the previous checkpoint, for lagging followers. */
    @SuppressWarnings("FutureReturnValueIgnored") // Ratis logs a purge that fails.
    void checkpoint() {
        RaftServerRun current = raft;
        if (current == null) {
            return;
        }
        bytesSinceCheckpoint.set(0);
        long before = checkpointer.checkpoint().index();
        TermIndex applied = current.stateMachine().applied();
        try {
            current.stateMachine().settled().join();
            checkpointer.advanceTo(applied);
            if (before >= 0 && current.info().isAlive()) {
                current.log().purge(before);
            }
        } catch (IOException e) {
            LOG.warn("The logs of {} could not be synced ({}), so its Raft log is kept.", name(), e.getMessage());
        }
    }

    /** Close the peer connections first, or this waits for the requests that are under way. */
    @Override
    public void close() {
        try (thread;
                snapshots) {
            synchronized (this) {
                isClosed = true;
                stopRaft();
            }
        } catch (IOException e) {
            LOG.warn(
                    "The Raft log of {} was not closed cleanly ({}). The next start will check it.",
                    name(),
                    e.getMessage());
        }
    }

    /** Closes it while the node goes on. Ratis would log an error for an append that is under way, so that ends first. */
    void closeWhenIdle() {
        synchronized (requestHandler) {
            close();
        }
    }

    RaftServerRun running() throws PeerRefusedException {
        RaftServerRun current = raft;
        if (current == null || current.stateMachine().hasEnded()) {
            throw new PeerRefusedException("its Raft server is not running");
        }
        return current;
    }

    boolean canLead() {
        RaftServerRun current = raft;
        return !isLeaving && current != null && !current.stateMachine().isStuck();
    }

    /** Restarts Ratis from an installed snapshot: the partition logs include the entry, and the Raft log does not. */
    synchronized void restartAt(TermIndex entry) throws IOException {
        if (!isClosed) {
            stopRaft();
            try {
                checkpointer.advanceTo(entry);
            } finally {
                raft = newRaft();
            }
        }
    }

    private CompletableFuture<ErrorCode> asLeader(Function<LeaderTerm, CompletableFuture<ErrorCode>> operation) {
        LeaderTerm leaderTerm = leadership.leaderTerm();
        return leaderTerm == null ? completedFuture(ErrorCode.NOT_LEADER_OR_FOLLOWER) : operation.apply(leaderTerm);
    }

    private void stopRaft() throws IOException {
        RaftServerRun current = raft;
        raft = null;
        CompletableFuture.runAsync(leadership::endLeaderTerm, thread).join();
        if (current != null) {
            current.close();
        }
    }

    private RaftServerRun newRaft() throws IOException {
        var transport = new RaftTransport(
                services.peers(), group.number(), vote -> canLead() && requestHandler.mayStandForElection(vote));
        return new RaftServerRun(
                services, group, new RaftStateMachine(services, group, checkpointer, new Events()), transport);
    }

    private void refresh() {
        RaftServerRun current = raft;
        if (current != null) {
            leadership.refresh(current);
        }
    }

    /** Repairs damaged partition logs, and opens a Raft log that is closed or has failed. */
    private void recover() {
        RaftServerRun current = raft;
        if (current != null
                && current.info().isAlive()
                && !current.stateMachine().hasEnded()) {
            current.stateMachine().repairDamagedLogs(() -> leadership.leaderTerm() != null);
        } else if (current != null || repairedAll()) {
            reopen(current);
        }
    }

    /** False if the node was stopped first. */
    private boolean repairedAll() {
        try {
            synchronized (lock) {
                repair.repairAll(0);
            }
            return true;
        } catch (IOException stopped) {
            return false;
        }
    }

    private synchronized void reopen(@Nullable RaftServerRun failed) {
        if (isClosed || !Objects.equals(raft, failed) || System.nanoTime() - nextReopeningNanos < 0) {
            return;
        }
        nextReopeningNanos =
                System.nanoTime() + MILLISECONDS.toNanos(services.peers().requestTimeoutMs());
        try {
            stopRaft();
            raft = newRaft();
            LOG.info("The Raft log of {} has been opened.", name());
        } catch (IOException e) {
            LOG.error("This node has left {}, and keeps trying to return. {}", name(), e.getMessage());
        }
    }

    private final class Events implements RaftStateMachine.Listener {
        @Override
        public Object lock() {
            return lock;
        }

        @Override
        public void applied(long term, List<CompletableFuture<ErrorCode>> results, int sizeBytes) {
            if (group.isMetadata()) {
                announceCommit();
            }
            LeaderTerm leaderTerm = leadership.leaderTerm();
            if (leaderTerm != null && leaderTerm.term() == term) {
                leaderTerm.applied(results);
            }
            long unchecked = bytesSinceCheckpoint.addAndGet(sizeBytes);
            if (unchecked >= CHECKPOINT_BYTES && unchecked - sizeBytes < CHECKPOINT_BYTES) {
                services.background().execute(ReplicatedGroup.this::checkpoint);
            }
        }

        @Override
        public void changed() {
            refreshSoon();
        }
    }
}
