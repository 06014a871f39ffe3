package io.brooklet.coordinator.sharepartition;

import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;

/** What the share coordinator looks up in the partitions that a group reads. The coordinator's thread calls it. */
public interface SourceLogs {
    /** Lists batches from the one that holds {@code offset}, or the log's start, to the one that reaches {@code untilOffset}. */
    Result<ShareLogs.BatchRange> read(
            TopicIdPartition partition, long offset, long untilOffset, int maxBytes, boolean committedOnly);

    /** The offset of the first record no older than {@code ageMs}. See {@link SharePartitionSettings#startAgeMs}. */
    Result<Long> offsetOfAge(TopicIdPartition partition, long ageMs);
}
