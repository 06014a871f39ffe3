package io.brooklet.coordinator.sharepartition;

import io.brooklet.wire.TopicIdPartition;
import java.util.List;

/**
 * What a member asks for in one attempt of a ShareFetch.
 *
 * @param partitions in the order in which they get their turn at the limits
 * @param batchSize how many records to put in one range, if there are more
 * @param exact whether {@code maxRecords} holds even in the middle of a batch
 * @param waiter is run once, on the coordinator's thread, when a partition that gave nothing may have something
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
