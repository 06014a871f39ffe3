package io.brooklet.storage.log;

import io.brooklet.storage.segment.BatchScanner;
import io.brooklet.storage.segment.SegmentSlice;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;

/** Finds where a leader epoch ends. Epochs only rise along a log, so it bisects the batches themselves. */
public record EpochSearch(Log log) {
    /** The offset at which the first later epoch begins, or else the end of the log. */
    public long endOf(int epoch) throws IOException {
        long low = log.startOffset();
        long end = log.endOffset();
        long high = end;
        while (low < high) {
            long middle = low + (high - low) / 2;
            try (SegmentSlice slice = log.read(middle, end, 0, true).batches()) {
                BatchScanner scanner = slice == null ? null : slice.scan(RecordBatch.HEADER_BYTES);
                if (scanner != null && scanner.next() && scanner.header().leaderEpoch() <= epoch) {
                    low = scanner.header().nextOffset();
                } else {
                    high = middle;
                }
            }
        }
        return low;
    }
}
