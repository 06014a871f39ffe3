package io.brooklet.server.replication;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.TopicPartition;
import java.util.concurrent.CompletableFuture;

/** This node's copy of a partition. */
public interface Replica {
    TopicPartition id();

    /** Applies a committed command. The result is {@code NONE} once readers can see it, or {@code KAFKA_STORAGE_ERROR}. */
    CompletableFuture<ErrorCode> apply(LogCommand command);
}
