package io.brooklet.storage.segment;

import io.brooklet.storage.disk.SharedFile;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;

/**
 * The part of a segment that an earlier run wrote. Recovery does not read it, so its checksums and offsets are verified
 * when it is first fetched. One verified range is remembered, which suits a consumer that reads in order.
 */
final class UnverifiedRange {
    private final SharedFile file;
    private final SegmentSummary summary;
    private int verifiedStart;
    private int verifiedEnd;

    UnverifiedRange(SharedFile file, SegmentSummary summary) {
        this.file = file;
        this.summary = summary;
    }

    /** Both positions lie between batches. */
    void verify(int start, int end) throws IOException {
        boolean adjoins = start >= verifiedStart && start <= verifiedEnd;
        int from = adjoins ? verifiedEnd : start;
        int to = Math.min(end, summary.sizeBytes());
        if (from < to) {
            scan(from, to);
            verifiedStart = adjoins ? verifiedStart : start;
            verifiedEnd = to;
        }
    }

    /** No checksum covers a base offset, so the header after the range is read too, to check the last one in it. */
    private void scan(int from, int to) throws IOException {
        var scanner = new BatchScanner(
                file,
                from,
                summary.sizeBytes(),
                Math.min(BatchScanner.BULK_BYTES, to - from + RecordBatch.HEADER_BYTES));
        long nextOffset = summary.baseOffset();
        while (scanner.next()) {
            RecordBatch header = scanner.header();
            if (header.baseOffset() < nextOffset
                    || header.baseOffset() >= summary.nextOffset() - header.lastOffsetDelta()) {
                throw scanner.damage("the offsets are out of order at a batch with offset " + header.baseOffset());
            }
            if (scanner.position() >= to) {
                return;
            }
            nextOffset = header.nextOffset();
            scanner.verifyChecksum();
        }
    }
}
