package io.brooklet.storage.segment;

import io.brooklet.storage.disk.SharedFile;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Finds batches in a segment by offset, position or time. An index entry is checked against the file before use. */
public record SegmentSearch(
        SharedFile file,
        int sizeBytes,
        long nextOffset,
        long newestBaseOffset,
        int newestPosition,
        OffsetIndex offsetIndex,
        TimeIndex timeIndex) {

    /** A scanner at the first batch that ends at or after the offset, or null if none does. */
    public @Nullable BatchScanner seek(long offset) throws IOException {
        if (offset >= nextOffset || sizeBytes == 0) {
            return null;
        }
        BatchScanner scanner = offset >= newestBaseOffset
                ? scanAt(newestPosition, RecordBatch.HEADER_BYTES)
                : scanFrom(offsetIndex.atOrBeforeOffset(offset));
        do {
            if (scanner.header().lastOffset() >= offset) {
                return scanner;
            }
        } while (scanner.next());
        return null;
    }

    /** The last batch boundary at or before the position. */
    public int boundaryAtOrBefore(int position) throws IOException {
        if (position >= sizeBytes) {
            return sizeBytes;
        }
        BatchScanner scanner = scanFrom(offsetIndex.atOrBeforePosition(position));
        boolean more = true;
        while (more && scanner.endOfBatch() <= position) {
            more = scanner.next();
        }
        return scanner.position();
    }

    /** The base offset of the batch at this boundary, or the next offset at the segment's end. */
    public long offsetAt(int boundary) throws IOException {
        var scanner = new BatchScanner(file, boundary, sizeBytes, RecordBatch.HEADER_BYTES);
        return scanner.next() ? scanner.header().baseOffset() : nextOffset;
    }

    /** A position before which every record is older than the timestamp. */
    public int positionBeforeTime(long timestampMs) throws IOException {
        TimeIndex.Entry entry = timeIndex.before(timestampMs);
        if (entry == null) {
            return 0;
        }
        BatchScanner scanner = seek(entry.lastOffset());
        if (scanner != null && scanner.header().maxTimestampMs() == entry.timestampMs()) {
            return scanner.endOfBatch();
        }
        timeIndex.entries().warnOfDisagreement();
        return 0;
    }

    /** A scanner at the entry's batch, or at the first batch if there is no entry or it does not match the file. */
    private BatchScanner scanFrom(OffsetIndex.@Nullable Entry entry) throws IOException {
        if (entry != null) {
            BatchScanner scanner = confirm(entry);
            if (scanner != null) {
                return scanner;
            }
            offsetIndex.entries().warnOfDisagreement();
        }
        return scanAt(0, BatchScanner.LOOKUP_BYTES);
    }

    private BatchScanner scanAt(int position, int readAheadBytes) throws IOException {
        var scanner = new BatchScanner(file, position, sizeBytes, readAheadBytes);
        scanner.next();
        return scanner;
    }

    private @Nullable BatchScanner confirm(OffsetIndex.Entry entry) throws IOException {
        if (entry.position() < 0 || entry.position() >= sizeBytes) {
            return null;
        }
        var scanner = new BatchScanner(file, entry.position(), sizeBytes, BatchScanner.LOOKUP_BYTES);
        try {
            return scanner.next() && scanner.header().lastOffset() == entry.lastOffset() ? scanner : null;
        } catch (DamageException notABatch) {
            return null; // If the fault is the log's and not the index's, the scan from the start finds it again.
        }
    }
}
