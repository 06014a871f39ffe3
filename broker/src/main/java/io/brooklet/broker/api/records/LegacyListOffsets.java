package io.brooklet.broker.api.records;

import io.brooklet.broker.partition.Partition;
import io.brooklet.storage.segment.SegmentSummary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * ListOffsets version 0, which predates record timestamps. It returns, newest first, the base offset of each segment
 * that was last written by the given time, and the log end offset if that time has not passed.
 */
final class LegacyListOffsets {
    private LegacyListOffsets() {}

    static List<Long> before(Partition partition, long timeMs, long nowMs, int maxCount) {
        long endOffset = partition.highWatermark().offset();
        long startOffset = partition.log().startOffset();
        var offsets = new ArrayList<Long>();
        for (SegmentSummary segment : partition.log().byTime().segments()) {
            long offset = Math.max(segment.baseOffset(), startOffset);
            if (offset < endOffset && segment.lastAppendMs() <= timeMs) {
                offsets.add(offset);
            }
        }
        if (nowMs <= timeMs) {
            offsets.add(endOffset);
        }
        Collections.reverse(offsets);
        return offsets.stream().limit(Math.max(0, maxCount)).toList();
    }
}
