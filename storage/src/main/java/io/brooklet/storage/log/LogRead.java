package io.brooklet.storage.log;

import io.brooklet.storage.segment.SegmentSlice;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of one read.
 *
 * @param batches null if there are none; otherwise the caller must release them
 * @param hasMore whether the log held more than one read could return, so that waiting would gain nothing
 */
public record LogRead(@Nullable SegmentSlice batches, boolean hasMore) {
    public static final LogRead NOTHING = new LogRead(null, false);
}
