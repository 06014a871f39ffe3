package io.brooklet.coordinator.sharepartition;

import io.brooklet.wire.api.ShareFetchResponse.AcquiredRecords;
import java.util.List;

/**
 * The records of one partition that a member has been given.
 *
 * @param ranges in order, and none if there was nothing to give
 * @param endOffset where the batch that holds the last of them ends
 * @param sizeBytes of the batches from the first of them to the last
 */
public record ShareAcquiredRecords(List<AcquiredRecords> ranges, long endOffset, long sizeBytes) {
    static final ShareAcquiredRecords NOTHING = new ShareAcquiredRecords(List.of(), 0, 0);

    public long recordCount() {
        return countOf(ranges);
    }

    public static long countOf(List<AcquiredRecords> ranges) {
        return ranges.stream()
                .mapToLong(range -> range.lastOffset() - range.firstOffset() + 1)
                .sum();
    }
}
