package io.brooklet.coordinator.shard;

import io.brooklet.wire.ErrorCode;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The log behind a shard. Whether it is replicated is not the shard's concern. */
public interface ShardLog {

    /**
     * Appends the records, all or none. The result is {@code NONE} once they are committed, {@code
     * NOT_LEADER_OR_FOLLOWER} or {@code KAFKA_STORAGE_ERROR}. Appends commit in order, and one that is under way when an
     * earlier one fails, fails too.
     */
    CompletableFuture<ErrorCode> append(List<StoredRecord> records);

    /** Passes on every record in the log, oldest first. An append that failed may be among them. */
    void replay(Consumer<StoredRecord> target) throws IOException;
}
