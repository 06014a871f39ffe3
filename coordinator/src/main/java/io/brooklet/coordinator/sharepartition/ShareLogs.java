package io.brooklet.coordinator.sharepartition;

import io.brooklet.wire.TopicIdPartition;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Gives the share coordinator access to source partitions and dead-letter topics. */
public interface ShareLogs extends SourceLogs {
    /** A batch's offsets. One that is {@code hidden} has nothing to deliver: it is empty, or aborted. */
    record Batch(long firstOffset, long lastOffset, int sizeBytes, boolean hidden) {}

    /** The batches from an offset on, and where the log starts. {@code readableBytes} counts those not listed too. */
    record BatchRange(long logStartOffset, List<Batch> batches, int readableBytes) {}

    /** A range of records that were rejected or reached the delivery limit. */
    record DeadLetters(long firstOffset, long lastOffset, int deliveryCount, boolean rejected) {}

    /** Writes to the dead-letter topic. The result is false if it should be retried, and true if done or hopeless. */
    CompletableFuture<Boolean> writeDeadLetters(String groupId, TopicIdPartition source, List<DeadLetters> letters);
}
