package io.brooklet.broker.replication;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.wire.ErrorCode;
import java.util.concurrent.CompletableFuture;

/** Replicates a partition leader's log changes ({@link LogCommand}), so that every replica applies them in the same order. */
public interface Replication {
    CompletableFuture<ErrorCode> DONE = completedFuture(ErrorCode.NONE);

    /**
     * Submits a command of the partition's leader. The result is that of {@link Replica#apply} here, or {@code
     * NOT_LEADER_OR_FOLLOWER}. Once a command has failed, those that are under way behind it fail too.
     */
    CompletableFuture<ErrorCode> commit(Replica replica, LogCommand command);

    /** Whether the partition has the {@code min.insync.replicas} that a write with {@code acks=all} needs. */
    default boolean hasMinInSync(Replica replica) {
        return true;
    }

    /** {@code NONE} once that many replicas have all that is committed now, or else why they do not. */
    default CompletableFuture<ErrorCode> awaitMinInSync(Replica replica, long timeoutMs) {
        return DONE;
    }

    /** {@code NONE} once it is certain that this node still led the partition, in the epoch, when this was called. */
    default CompletableFuture<ErrorCode> confirmLeader(Replica replica, int epoch) {
        return DONE;
    }
}
