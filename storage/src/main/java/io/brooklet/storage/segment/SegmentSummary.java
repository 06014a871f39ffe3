package io.brooklet.storage.segment;

import io.brooklet.time.Clock;
import io.brooklet.wire.WireReader;
import io.brooklet.wire.WireWriter;
import io.brooklet.wire.batch.RecordBatch;

/**
 * What is known of a segment without reading it. A checkpoint keeps one per segment, which is why a clean start reads
 * no batches.
 *
 * @param nextOffset one more than the last offset in the segment
 * @param firstTimestampMs the largest timestamp of the first batch, or else when it came, from which {@code segment.ms} counts
 * @param firstAppendMs when the broker first wrote to it
 * @param offsetOfMaxTimestamp the last offset of the first batch that has the largest timestamp
 * @param lastAppendMs when the broker last wrote to it, which stands in for timestamps if it has none
 * @param indexedPosition where the newest entry of the offset index points
 * @param indexedTimestampMs the timestamp in the newest entry of the time index
 */
public record SegmentSummary(
        long baseOffset,
        long nextOffset,
        int sizeBytes,
        long firstTimestampMs,
        long firstAppendMs,
        long maxTimestampMs,
        long offsetOfMaxTimestamp,
        long lastAppendMs,
        int offsetIndexEntries,
        int timeIndexEntries,
        int indexedPosition,
        long indexedTimestampMs,
        TransactionIndex.Summary aborts) {

    public static SegmentSummary empty(long baseOffset) {
        long none = RecordBatch.NO_TIMESTAMP;
        return new SegmentSummary(
                baseOffset,
                baseOffset,
                0,
                none,
                none,
                none,
                baseOffset,
                none,
                0,
                0,
                0,
                none,
                TransactionIndex.Summary.EMPTY);
    }

    public static SegmentSummary read(WireReader in) {
        return new SegmentSummary(
                in.int64(),
                in.int64(),
                in.int32(),
                in.int64(),
                in.int64(),
                in.int64(),
                in.int64(),
                in.int64(),
                in.int32(),
                in.int32(),
                in.int32(),
                in.int64(),
                new TransactionIndex.Summary(in.int32(), in.int32()));
    }

    /** Whether its offsets, sizes and counts are consistent. */
    public boolean isPossible() {
        boolean counts = indexedPosition >= 0
                && indexedPosition <= sizeBytes
                && offsetIndexEntries >= 0
                && timeIndexEntries >= 0
                && aborts.entries() >= 0;
        return counts
                && baseOffset >= 0
                && offsetOfMaxTimestamp >= baseOffset
                && offsetOfMaxTimestamp <= nextOffset
                && nextOffset - baseOffset <= Integer.MAX_VALUE + 1L;
    }

    public void write(WireWriter out) {
        out.int64(baseOffset);
        out.int64(nextOffset);
        out.int32(sizeBytes);
        out.int64(firstTimestampMs);
        out.int64(firstAppendMs);
        out.int64(maxTimestampMs);
        out.int64(offsetOfMaxTimestamp);
        out.int64(lastAppendMs);
        out.int32(offsetIndexEntries);
        out.int32(timeIndexEntries);
        out.int32(indexedPosition);
        out.int64(indexedTimestampMs);
        out.int32(aborts.entries());
        out.int32(aborts.checksum());
    }

    /** The time that retention and compaction judge the segment by. */
    public long newestTimeMs() {
        return maxTimestampMs >= 0 ? maxTimestampMs : lastAppendMs;
    }

    public long newestAgeMs(Clock clock) {
        return clock.ageMs(newestTimeMs(), lastAppendMs);
    }

    public long firstAgeMs(Clock clock) {
        return clock.ageMs(firstTimestampMs, firstAppendMs);
    }
}
