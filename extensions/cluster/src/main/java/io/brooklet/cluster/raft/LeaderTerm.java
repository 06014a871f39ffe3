package io.brooklet.cluster.raft;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.replication.LogCommand;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.TopicIdPartition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Proposes commands to Raft during one term as leader, and tracks them until they are applied. Commands are encoded and
 * failed only on the group's thread, so no record batch is released while it is being copied.
 */
final class LeaderTerm {
    /** One batch is replicated while the next is synced. Commands that arrive meanwhile form the following batch. */
    private static final int MAX_BATCHES_IN_FLIGHT = 2;

    private static final CompletableFuture<ErrorCode> REFUSED = completedFuture(ErrorCode.NOT_LEADER_OR_FOLLOWER);

    private final long term;
    private final int epoch;
    private final RaftServerRun raft;
    private final LongSupplier metadataOffset;
    private final Executor thread;
    private final Runnable onRefusal;
    private final Deque<Pending> waiting = new ArrayDeque<>();
    private final Deque<List<Pending>> inFlight = new ArrayDeque<>();
    private @Nullable CompletableFuture<Void> drained;
    private boolean isDue;
    private boolean isOver;

    private record Pending(CommandBatch.PartitionCommand command, CompletableFuture<ErrorCode> result) {}

    LeaderTerm(
            long term,
            int epoch,
            RaftServerRun raft,
            LongSupplier metadataOffset,
            Executor thread,
            Runnable onRefusal) {
        this.term = term;
        this.epoch = epoch;
        this.raft = raft;
        this.metadataOffset = metadataOffset;
        this.thread = thread;
        this.onRefusal = onRefusal;
    }

    long term() {
        return term;
    }

    /** See {@link Replication#commit}. */
    synchronized CompletableFuture<ErrorCode> commit(TopicIdPartition id, LogCommand command) {
        if (isOver
                || drained != null
                || (command instanceof LogCommand.Append append
                        && append.batch().leaderEpoch() != epoch)) {
            return REFUSED;
        }
        var pending = new Pending(new CommandBatch.PartitionCommand(id, command), new CompletableFuture<>());
        waiting.add(pending);
        proposeSoon();
        return pending.result;
    }

    /** Completes the oldest in-flight batch's commands. Only this object proposes entries that apply in its term. */
    void applied(List<CompletableFuture<ErrorCode>> results) {
        List<Pending> oldest;
        CompletableFuture<Void> idle;
        synchronized (this) {
            oldest = requireNonNullElse(inFlight.poll(), List.of());
            idle = inFlight.isEmpty() && waiting.isEmpty() ? drained : null;
            proposeSoon();
        }
        for (int i = 0; i < oldest.size(); i++) {
            forward(results.get(i), oldest.get(i).result);
        }
        if (idle != null) {
            idle.complete(null);
        }
    }

    /** Rejects new commands until {@link #resume}. The future completes when no command is pending. */
    synchronized CompletableFuture<Void> drain() {
        drained = inFlight.isEmpty() && waiting.isEmpty() ? completedFuture(null) : new CompletableFuture<>();
        return drained;
    }

    synchronized void resume() {
        drained = null;
    }

    synchronized boolean isDraining() {
        return drained != null;
    }

    synchronized boolean isOver() {
        return isOver;
    }

    /** Fails all pending commands, oldest first. The next leader may still commit some of them. */
    void end() {
        var failed = new ArrayList<Pending>();
        CompletableFuture<Void> idle;
        synchronized (this) {
            isOver = true;
            inFlight.forEach(failed::addAll);
            failed.addAll(waiting);
            inFlight.clear();
            waiting.clear();
            idle = drained;
        }
        failed.forEach(pending -> pending.result.complete(ErrorCode.NOT_LEADER_OR_FOLLOWER));
        if (idle != null) {
            idle.complete(null);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure goes to the target.
    private static void forward(CompletableFuture<ErrorCode> source, CompletableFuture<ErrorCode> target) {
        source.whenComplete((error, bug) -> target.complete(bug == null ? error : ErrorCode.UNKNOWN_SERVER_ERROR));
    }

    private synchronized void proposeSoon() {
        if (!isDue && !waiting.isEmpty() && inFlight.size() < MAX_BATCHES_IN_FLIGHT) {
            isDue = true;
            thread.execute(this::propose);
        }
    }

    private void propose() {
        List<CommandBatch.PartitionCommand> commands = takeBatch();
        boolean isAccepted = commands.isEmpty();
        try {
            isAccepted = isAccepted
                    || new CommandBatch(metadataOffset.getAsLong(), commands)
                            .toEntries(term).stream().allMatch(raft::submit);
        } finally {
            if (!isAccepted) {
                synchronized (this) {
                    isOver = true;
                }
                onRefusal.run();
            }
        }
    }

    private synchronized List<CommandBatch.PartitionCommand> takeBatch() {
        isDue = false;
        var taken = new ArrayList<Pending>();

        for (long sizeBytes = Long.BYTES; !isOver && !waiting.isEmpty(); ) {
            sizeBytes += waiting.element().command.sizeBytes();
            if (!taken.isEmpty() && sizeBytes > CommandBatch.MAX_ENTRY_BYTES) {
                break;
            }

            taken.add(waiting.remove());
        }
        if (!taken.isEmpty()) {
            inFlight.add(taken);
            proposeSoon();
        }
        return taken.stream().map(Pending::command).toList();
    }
}
