package io.brooklet.broker.partition;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.batch.RecordBatch;
import java.util.concurrent.CompletableFuture;

/**
 * The broker's own reads and writes of a partition, through its leader, which may be another node. It is thread-safe. A
 * call may read the disk, so it is not for an event loop or a coordinator.
 */
public interface LeaderClient {
    /**
     * Appends a batch that has no producer, at most once, and gives it its offsets. Batches keep their order. One that
     * fails with {@code REQUEST_TIMED_OUT} may have been appended.
     *
     * @param timeoutMs how long a cluster tries to get through to a leader
     */
    CompletableFuture<Result<AppendInfo>> append(TopicIdPartition id, RecordBatch batch, long timeoutMs);

    /** Like {@link Partition#appendIfNext}. When the offset is taken, the result comes once the rival can be read. */
    CompletableFuture<ErrorCode> appendIfNext(TopicIdPartition id, RecordBatch batch);

    /** {@code timeoutMs} is how long a cluster tries to get through to a leader. It tries at least once. */
    CompletableFuture<Result<BatchPage>> read(BatchPage.Query query, long timeoutMs);
}
