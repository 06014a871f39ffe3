package io.brooklet.storage.log;

import io.brooklet.storage.segment.AbortedTransaction;
import io.brooklet.storage.segment.SegmentSlice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of a read from a log.
 *
 * @param batches null if there are none; otherwise the caller must release them
 * @param offsetCount how many offsets the batches span, from the one that was asked for
 * @param hasMore whether the log held more than one read could return, so that waiting would gain nothing
 * @param aborted for {@link Log#readCommitted}, the aborted transactions that overlap the batches, by first offset
 */
public record LogRead(
        @Nullable SegmentSlice batches, long offsetCount, boolean hasMore, List<AbortedTransaction> aborted) {
    public static final LogRead NOTHING = new LogRead(null, 0, false, List.of());
}
