package io.brooklet.storage.log;

import io.brooklet.wire.WireReader;
import io.brooklet.wire.WireWriter;
import java.util.HexFormat;

/**
 * The cleaner's checkpoint for one log.
 *
 * @param offset everything below it has been compacted
 * @param tombstoneHorizonMs the earliest delete horizon below that offset, or {@link #NO_TOMBSTONES}
 * @param lastSwap the newest replacement of segments, which recovery finishes if a crash interrupted it
 */
public record CleanerProgress(long offset, long tombstoneHorizonMs, Swap lastSwap) {
    public static final long NO_TOMBSTONES = Long.MAX_VALUE;

    public static final CleanerProgress NOT_BEGUN = new CleanerProgress(0, NO_TOMBSTONES, new Swap(0, 0, 0));

    /**
     * The replacement, by one cleaned segment, of the segments whose base offsets lie in a range.
     *
     * @param token distinguishes this swap's files from those of one that was never committed
     */
    public record Swap(long token, long baseOffset, long endOffset) {
        static final String SUFFIX = ".cleaned";

        /** Ends the names of the new segment's files until they are moved into place. */
        public String suffix() {
            return "." + HexFormat.of().toHexDigits(token) + SUFFIX;
        }

        boolean covers(long segmentBaseOffset) {
            return segmentBaseOffset >= baseOffset && segmentBaseOffset < endOffset;
        }
    }

    static CleanerProgress read(WireReader in) {
        return new CleanerProgress(in.int64(), in.int64(), new Swap(in.int64(), in.int64(), in.int64()));
    }

    void write(WireWriter out) {
        out.int64(offset);
        out.int64(tombstoneHorizonMs);
        out.int64(lastSwap.token);
        out.int64(lastSwap.baseOffset);
        out.int64(lastSwap.endOffset);
    }
}
