package io.brooklet.broker.api.records;

import io.brooklet.broker.partition.Partition;
import io.brooklet.storage.segment.SegmentSummary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Version 0 of ListOffsets, which is older than records' timestamps. It answers with a list, newest first, of places to
 * start reading: where each segment starts that was last written by the given time, and the end if that time has not passed.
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
