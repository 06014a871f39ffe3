package io.brooklet.coordinator.shard;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.wire.ErrorCode;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The log that a shard appends to and replays, local or replicated. */
public interface ShardLog {
    /**
     * Appends the entry atomically. The result is {@code NONE} once it is committed, {@code NOT_LEADER_OR_FOLLOWER} or
     * {@code KAFKA_STORAGE_ERROR}. Appends commit in order, and one that is in flight when an earlier one fails, fails
     * too.
     */
    CompletableFuture<ErrorCode> append(LogEntry entry);

    /**
     * {@code NONE} once it is certain that no other node had taken over the log when this was called. Without that, a
     * response that follows no append could be stale.
     */
    default CompletableFuture<ErrorCode> confirmLeader() {
        return completedFuture(ErrorCode.NONE);
    }

    /** False if the disk refused the last append, and would refuse it again. */
    default boolean takesWrites() {
        return true;
    }

    /** Passes on every entry in the log, oldest first. An append that failed may be among them. */
    void replay(Consumer<LogEntry> target) throws IOException;
}
