package io.brooklet.coordinator.sharepartition;

import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The partitions that share groups read, and the topics that they give up on records to. */
public interface ShareLogs {
    /** A batch's offsets. One that is {@code hidden} has nothing to deliver: it is empty, or aborted. */
    record Batch(long firstOffset, long lastOffset, int sizeBytes, boolean hidden) {}

    /** The batches from an offset on, and where the log starts. {@code readableBytes} counts those not listed too. */
    record BatchRange(long logStartOffset, List<Batch> batches, int readableBytes) {}

    /** Records that a group has given up on. */
    record DeadLetters(long firstOffset, long lastOffset, int deliveryCount, boolean rejected) {}

    /** Lists batches from the one that holds {@code offset}, or the log's start, to the one that reaches {@code untilOffset}. */
    Result<BatchRange> read(
            TopicIdPartition partition, long offset, long untilOffset, int maxBytes, boolean committedOnly);

    /** The offset of the first record that is at most so old. See {@link SharePartitionSettings#startAgeMs}. */
    Result<Long> offsetOfAge(TopicIdPartition partition, long ageMs);

    /** Completes with false if it is worth trying again, and otherwise once the records are written or known never to be. */
    CompletableFuture<Boolean> bury(String groupId, TopicIdPartition source, List<DeadLetters> letters);
}
