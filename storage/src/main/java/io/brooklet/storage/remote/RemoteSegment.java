package io.brooklet.storage.remote;

import io.brooklet.storage.segment.SegmentSummary;
import io.brooklet.wire.WireReader;
import io.brooklet.wire.WireWriter;
import java.util.List;

/**
 * The locally stored metadata of an uploaded segment.
 *
 * @param endOffset the next segment's base offset
 * @param epochs where each leader epoch begins in it
 */
public record RemoteSegment(SegmentSummary summary, long endOffset, List<EpochStart> epochs) {

    /** The first offset in the segment that was written in an epoch. */
    public record EpochStart(int epoch, long offset) {}

    public long baseOffset() {
        return summary.baseOffset();
    }

    /** Whether both stand for the same bytes. Two leaders that upload one segment describe it by their own clocks and indexes. */
    boolean hasBatchesOf(RemoteSegment other) {
        return baseOffset() == other.baseOffset()
                && endOffset == other.endOffset
                && summary.sizeBytes() == other.summary.sizeBytes()
                && summary.maxTimestampMs() == other.summary.maxTimestampMs()
                && epochs.equals(other.epochs);
    }

    public static RemoteSegment read(WireReader in) {
        return new RemoteSegment(
                SegmentSummary.read(in),
                in.int64(),
                ChecksummedFrame.readList(in, same -> new EpochStart(in.int32(), in.int64())));
    }

    public void write(WireWriter out) {
        summary.write(out);
        out.int64(endOffset);
        ChecksummedFrame.writeList(out, epochs, (start, same) -> {
            out.int32(start.epoch);
            out.int64(start.offset);
        });
    }
}
