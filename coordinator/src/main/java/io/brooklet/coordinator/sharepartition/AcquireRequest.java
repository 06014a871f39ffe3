package io.brooklet.coordinator.sharepartition;

import io.brooklet.wire.TopicIdPartition;
import java.util.List;

/**
 * The partitions and limits of one attempt to acquire records for a ShareFetch.
 *
 * @param partitions in the order in which they are served, until a limit is reached
 * @param batchSize the preferred number of records in one acquired range
 * @param exact whether {@code maxRecords} holds even in the middle of a batch
 * @param waiter runs once, on the coordinator thread, when a partition may have records to acquire
 */
public record AcquireRequest(
        String memberId,
        List<TopicIdPartition> partitions,
        int maxRecords,
        int batchSize,
        boolean exact,
        int minBytes,
        int maxBytes,
        Runnable waiter) {
    public AcquireRequest with(List<TopicIdPartition> otherPartitions, Runnable otherWaiter) {
        return new AcquireRequest(
                memberId, otherPartitions, maxRecords, batchSize, exact, minBytes, maxBytes, otherWaiter);
    }
}
