package io.brooklet.cluster.raft;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.LogCommand;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.cluster.member.NodeStatus;
import io.brooklet.cluster.member.RaftGroupLayout;
import io.brooklet.cluster.peer.PeerMessageType;
import io.brooklet.cluster.peer.PeerRefusedException;
import io.brooklet.cluster.peer.Peers;
import io.brooklet.cluster.peer.RaftPosition;
import io.brooklet.time.SchedulerThread;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.TopicIdPartition;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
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
    private final int number;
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

    public ReplicatedGroup(RaftServices services, int number) throws IOException {
        this.services = services;
        this.number = number;
        thread = new SchedulerThread("brooklet-" + name());
        checkpointer = new RaftCheckpointer(services, number);
        snapshots = new SnapshotInstaller(services, number, lock);
        requestHandler =
                new RaftRequestHandler(this, services.membership().floors().get(number), snapshots);
        leadership = new LeadershipTracker(services, number, thread, this::refresh);
    }

    /** Routes incoming Raft requests to the groups, which are indexed by group number. */
    public static void serve(List<ReplicatedGroup> groups, Peers peers) {
        for (PeerMessageType type : List.of(
                PeerMessageType.REQUEST_VOTE,
                PeerMessageType.APPEND_ENTRIES,
                PeerMessageType.INSTALL_SNAPSHOT,
                PeerMessageType.START_ELECTION)) {
            peers.respond(
                    type,
                    (peerId, frame, connection) ->
                            groups.get(frame.group()).requestHandler.respond(peerId, frame, connection));
        }
    }

    public String name() {
        return services.nameOf(number);
    }

    /** The log's highest end offset in any group's checkpoint. */
    public static long syncedEndOffset(List<ReplicatedGroup> groups, TopicIdPartition id) {
        return groups.stream()
                .mapToLong(group -> group.checkpointer.checkpoint().endOffsetOf(id))
                .max()
                .orElse(0);
    }

    /** Waits until its logs are undamaged, and reach the end offsets in every group's checkpoint. */
    public void repairLogs(List<ReplicatedGroup> all) throws IOException {
        new ReplicaRepair(services, number, checkpointer).repairAll(id -> syncedEndOffset(all, id));
    }

    public synchronized void start() throws IOException {
        raft = newRaft();
        int intervalMs = services.settings().integer(BrokerSetting.CHECKPOINT_INTERVAL_MS);
        services.background().repeat(intervalMs, intervalMs, this::checkpoint);
        int timeoutMs = services.peers().timeoutMs();
        snapshots.thread().repeat(timeoutMs, timeoutMs, this::recover);
    }

    public Leadership.Leader leader() {
        return leadership.leader();
    }

    /** See {@link Replication#commit}. */
    public CompletableFuture<ErrorCode> commit(TopicIdPartition id, LogCommand command) {
        LeaderTerm leaderTerm = leadership.leaderTerm();
        return leaderTerm == null ? completedFuture(ErrorCode.NOT_LEADER_OR_FOLLOWER) : leaderTerm.commit(id, command);
    }

    /** The listener is told, on the group's thread, whether this node leads. */
    public void watch(Consumer<Boolean> listener) {
        thread.execute(() -> leadership.watch(listener));
    }

    public NodeStatus.Group status() {
        RaftServerRun current = raft;
        Leadership.Leader leader = leader();
        return new NodeStatus.Group(
                Math.max(
                        checkpointer.checkpoint().index(),
                        current == null ? -1 : current.stateMachine().applied().getIndex()),
                leader.epoch(),
                leader.nodeId() == services.self() ? leader.inSync() : List.of());
    }

    /** Null unless its Raft server is running. */
    public @Nullable RaftPosition position() {
        RaftServerRun current = raft;
        RaftPosition own = current == null ? null : current.position();
        return own == null ? null : own.max(services.membership().floors().get(number));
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
    public void beginLeaving() {
        isLeaving = true;
    }

    public void refreshSoon() {
        if (isRefreshDue.compareAndSet(false, true)) {
            thread.execute(() -> {
                isRefreshDue.set(false);
                refresh();
            });
        }
    }

    /** Syncs the applied commands. Purges the Raft log only to the previous checkpoint, for lagging followers. */
    @SuppressWarnings("FutureReturnValueIgnored") // Ratis logs a purge that fails.
    public void checkpoint() {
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

    /** Close the peer connections first. */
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

    private void stopRaft() throws IOException {
        RaftServerRun current = raft;
        raft = null;
        CompletableFuture.runAsync(leadership::endLeaderTerm, thread).join();
        if (current != null) {
            current.close();
        }
    }

    private RaftServerRun newRaft() throws IOException {
        var transport =
                new RaftTransport(services.peers(), number, vote -> canLead() && requestHandler.isAboveFloor(vote));
        return new RaftServerRun(
                services, number, new RaftStateMachine(services, number, checkpointer, new Events()), transport);
    }

    private void refresh() {
        RaftServerRun current = raft;
        if (current != null) {
            leadership.refresh(current);
        }
    }

    /** Repairs damaged partition logs, and reopens a failed Raft log once the disk works again. */
    private void recover() {
        RaftServerRun current = raft;
        if (current != null
                && current.info().isAlive()
                && !current.stateMachine().hasEnded()) {
            current.stateMachine().repairDamagedLogs(() -> leadership.leaderTerm() != null);
        } else {
            reopen(current);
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
            LOG.info("The Raft log of {} has been opened again.", name());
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
            if (number == RaftGroupLayout.METADATA_GROUP) {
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
