package io.brooklet.coordinator.shard;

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

    /** False if the disk refused the last append, and would refuse it again. */
    default boolean takesWrites() {
        return true;
    }

    /** Passes on every entry in the log, oldest first. An append that failed may be among them. */
    void replay(Consumer<LogEntry> target) throws IOException;
}
