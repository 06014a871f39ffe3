package io.brooklet.cluster.raft;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.brooklet.cluster.member.RaftGroupDefinition;
import io.brooklet.cluster.member.StoredMembership;
import io.brooklet.cluster.member.WaitLogger;
import io.brooklet.cluster.replica.ReplicaDamagedException;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.TopicIdPartition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftGroupMemberId;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.storage.FileInfo;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.statemachine.SnapshotInfo;
import org.apache.ratis.statemachine.TransactionContext;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The Ratis state machine: applies each committed entry's commands to this node's partition logs. It never skips one.
 * While a log cannot apply a command, this node retries, falls behind, and does not lead the group.
 */
final class RaftStateMachine extends BaseStateMachine {
    private static final Logger LOG = LoggerFactory.getLogger(RaftStateMachine.class);
    private static final CompletableFuture<Message> NO_REPLY = completedFuture(Message.EMPTY);
    private static final int RETRY_MS = 250;

    private final RaftServices services;
    private final RaftGroupDefinition group;
    private final RaftCheckpointer checkpointer;
    private final ReplicaRepair repair;
    private final RaftFolder folder;
    private final Listener listener;
    private final WaitLogger waiting = new WaitLogger(LOG);
    private final CommandBatch.Assembler assembler = new CommandBatch.Assembler();
    private volatile CompletableFuture<Void> settled = completedFuture(null);
    private volatile TermIndex applied = TermIndex.INITIAL_VALUE;
    private volatile boolean isStuck;
    private volatile boolean isAbandoned;
    private volatile boolean isRepairing;
    private final CompletableFuture<Void> ended = new CompletableFuture<>();

    /** Callbacks from the state machine. They run on Ratis's threads, possibly under its locks. */
    interface Listener {
        /** Held while the group's logs are changed. */
        Object lock();

        /** A command batch has been applied, with a result for each command. */
        void applied(long term, List<CompletableFuture<ErrorCode>> results, int sizeBytes);

        /** The leader may have changed, or whether this node is able to lead. */
        void changed();
    }

    RaftStateMachine(
            RaftServices services, RaftGroupDefinition group, RaftCheckpointer checkpointer, Listener listener) {
        this.services = services;
        this.group = group;
        this.checkpointer = checkpointer;
        this.listener = listener;
        repair = new ReplicaRepair(services, group, checkpointer);
        folder = new RaftFolder(services.replicas().disk()::syncFolder, services.folderOf(group), services.idOf(group));
    }

    /** The last applied entry that is not in the middle of a command batch. */
    TermIndex applied() {
        return applied;
    }

    boolean isStuck() {
        return isStuck || isRepairing || ended.isDone();
    }

    /** Whether it was abandoned or the Raft log has failed. Ratis would keep acknowledging entries from its cache. */
    boolean hasEnded() {
        return ended.isDone();
    }

    void awaitEndOr(CompletableFuture<?> work) {
        CompletableFuture.anyOf(work, ended).join();
    }

    /** Repairs damaged logs in the background. A leader rejects writes to them, so no command would trigger that. */
    void repairDamagedLogs(BooleanSupplier leads) {
        List<TopicIdPartition> damaged = repair.damaged();
        if (isRepairing != !damaged.isEmpty()) {
            isRepairing = !damaged.isEmpty();
            listener.changed();
        }
        if (isRepairing && !leads.getAsBoolean()) {
            try {
                synchronized (listener.lock()) {
                    for (TopicIdPartition id : repair.damaged()) {
                        repair.repair(id, applied.getIndex());
                    }
                }
                isRepairing = false;
            } catch (IOException e) {
                waiting.report(
                        "This node does not lead " + group.name() + ", and waits because " + e.getMessage() + ".");
            }
        }
    }

    /** Completes when the syncs and deletions started by the commands applied so far have finished. */
    CompletableFuture<Void> settled() {
        return settled;
    }

    /** Ends any wait, and stops applying entries. */
    void abandon() {
        isAbandoned = true;
        ended.complete(null);
    }

    @Override
    public void initialize(RaftServer server, RaftGroupId id, RaftStorage storage) throws IOException {
        super.initialize(server, id, storage);
        RaftCheckpoint checkpoint = checkpointer.checkpoint();
        if (checkpoint.index() >= 0) {
            applied = TermIndex.valueOf(checkpoint.term(), checkpoint.index());
            setLastAppliedTermIndex(applied);
        }
        new RaftFiles(storage, services.replicas().disk()).prepare(applied);
    }

    @Override
    public RaftFolder data() {
        return folder;
    }

    /** Ratis needs a file to send. It is never installed: see {@link SnapshotInstaller}. */
    @Override
    public @Nullable SnapshotInfo getLatestSnapshot() {
        RaftCheckpoint checkpoint = checkpointer.checkpoint();
        return checkpoint.index() < 0
                ? null
                : new CheckpointSnapshot(
                        TermIndex.valueOf(checkpoint.term(), checkpoint.index()),
                        StoredMembership.fileIn(services.folder()));
    }

    @Override
    public CompletableFuture<Message> applyTransaction(TransactionContext transaction) {
        LogEntryProto entry = transaction.getLogEntry();
        ByteString data = entry.getStateMachineLogEntry().getLogData();
        CommandBatch batch = assembler.take(data, entry.getTerm());
        List<CompletableFuture<ErrorCode>> results = batch == null ? null : applyAll(batch, TermIndex.valueOf(entry));
        pass(entry.getTerm(), entry.getIndex());
        if (batch != null && results != null) {
            listener.applied(entry.getTerm(), results, batch.commandBytes());
        }
        return NO_REPLY;
    }

    @Override
    public void notifyTermIndexUpdated(long term, long index) {
        assembler.reset();
        pass(term, index);
    }

    @Override
    public void notifyLeaderChanged(RaftGroupMemberId member, RaftPeerId leader) {
        listener.changed();
    }

    @Override
    public void notifyLogFailed(Throwable cause, LogEntryProto entry) {
        if (ended.complete(null)) {
            LOG.error("The Raft log of {} has failed ({}).", group.name(), cause.getMessage());
            listener.changed();
        }
    }

    @Override
    public void notifyLeaderReady() {
        listener.changed();
    }

    @Override
    public void notifyNotLeader(Collection<TransactionContext> pending) {
        listener.changed();
    }

    private void pass(long term, long index) {
        updateLastAppliedTermIndex(term, index);
        if (!isAbandoned && assembler.isBetweenBatches()) {
            applied = TermIndex.valueOf(term, index);
        }
    }

    /** Null if it was abandoned first. */
    private @Nullable List<CompletableFuture<ErrorCode>> applyAll(CommandBatch batch, TermIndex entry) {
        for (int waitedMs = 0; !isAbandoned; waitedMs += RETRY_MS) {
            try {
                if (services.replicas().metadata().awaitPublished(batch.metadataOffset(), RETRY_MS)) {
                    var results = new ArrayList<CompletableFuture<ErrorCode>>(
                            batch.commands().size());
                    synchronized (listener.lock()) {
                        for (CommandBatch.PartitionCommand next : batch.commands()) {
                            results.add(apply(next));
                        }
                        applied = entry;
                    }
                    setStuck(null);
                    return results;
                }
                if (waitedMs > services.peers().requestTimeoutMs()) {
                    setStuck(new IOException("its list of topics is behind"));
                }
            } catch (IOException e) {
                setStuck(e);
                LockSupport.parkNanos(MILLISECONDS.toNanos(RETRY_MS));
            }
        }
        return null;
    }

    private CompletableFuture<ErrorCode> apply(CommandBatch.PartitionCommand next) throws IOException {
        if (!services.replicas().isIn(group.number(), next.id())) {
            // It has been deleted, or has moved to a group whose nodes all had this command first.
            return completedFuture(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
        }
        CompletableFuture<ErrorCode> result;
        try {
            result = services.replicas().apply(next.id(), next.command());
        } catch (ReplicaDamagedException e) {
            setStuck(e);
            repair.repair(next.id(), applied.getIndex());
            throw e; // The copy may lack this envelope's earlier commands, so all of it is applied again.
        }
        if (!result.isDone()) {
            settled = CompletableFuture.allOf(settled, result).exceptionally(reportedToItsClient -> null);
        }
        return result;
    }

    private void setStuck(@Nullable IOException cause) {
        if (isStuck == (cause != null) || isAbandoned) {
            return;
        }
        isStuck = cause != null;
        if (cause != null) {
            LOG.error(
                    "This node has stopped following {}, because {}. It keeps trying.",
                    group.name(),
                    cause.getMessage());
        } else {
            LOG.info("This node is following {} again.", group.name());
        }
        listener.changed();
    }

    private record CheckpointSnapshot(TermIndex entry, Path file) implements SnapshotInfo {
        @Override
        public TermIndex getTermIndex() {
            return entry;
        }

        @Override
        public List<FileInfo> getFiles() {
            return List.of(new FileInfo(file, null));
        }
    }
}
