package io.brooklet.broker.replication;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import java.util.concurrent.CompletableFuture;

/** This node's copy of a partition. */
public interface Replica {
    TopicPartition id();

    /** Zero for the metadata log. */
    Uuid topicId();

    /** Applies a committed command. The result is {@code NONE} once readers can see it, or why the log cannot take it. */
    CompletableFuture<ErrorCode> apply(LogCommand command);
}
