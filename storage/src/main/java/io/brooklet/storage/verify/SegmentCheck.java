package io.brooklet.storage.verify;

import io.brooklet.storage.disk.SharedFile;
import io.brooklet.storage.segment.BatchScanner;
import io.brooklet.storage.segment.DamageException;
import io.brooklet.storage.segment.SegmentSummary;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Scans one segment file for valid batches and corrupt byte ranges, and continues past corruption. */
final class SegmentCheck {
    /** A run of bytes that holds no good batch, between good batches or the ends of the file. */
    record Hole(int start, int end, long firstOffset, long endOffset, String problem) {}

    final List<Hole> holes = new ArrayList<>();
    long firstOffset = Long.MAX_VALUE;
    long nextOffset;
    long records;

    private final SharedFile file;
    final int sizeBytes;
    private final SegmentSummary synced;
    private final long offsetLimit;

    /** {@code offsetLimit} is where the next segment begins. */
    SegmentCheck(SharedFile file, int sizeBytes, SegmentSummary synced, long offsetLimit) {
        this.file = file;
        this.sizeBytes = sizeBytes;
        this.synced = synced;
        nextOffset = synced.baseOffset();
        this.offsetLimit = nextOffset + Math.min(offsetLimit - nextOffset, Integer.MAX_VALUE + 1L);
    }

    /** Is called with the scanner positioned at each valid batch. */
    interface Visitor {
        void visit(BatchScanner scanner) throws IOException;
    }

    void run(Visitor visitor) throws IOException {
        var scanner = new BatchScanner(file, 0, sizeBytes, BatchScanner.BULK_BYTES);
        while (true) {
            try {
                if (!scanner.next()) {
                    return;
                }
                RecordBatch header = check(scanner).copyHeader();
                visitor.visit(scanner);
                firstOffset = Math.min(firstOffset, header.baseOffset());
                nextOffset = header.nextOffset();
                records += header.recordCount();
            } catch (DamageException damage) {
                scanner = new BatchScanner(file, skipHole(damage), sizeBytes, BatchScanner.BULK_BYTES);
            }
        }
    }

    private RecordBatch check(BatchScanner scanner) throws IOException {
        RecordBatch header = scanner.header();
        if (!fits(header, scanner.position()) || overtakesNext(header, scanner.endOfBatch())) {
            throw scanner.damage("a batch has the impossible offset " + header.baseOffset());
        }
        scanner.verifyChecksum();
        return scanner.header();
    }

    private boolean fits(RecordBatch header, int position) {
        long limit = position < synced.sizeBytes() ? synced.nextOffset() : offsetLimit;
        return header.baseOffset() >= nextOffset
                && header.lastOffsetDelta() >= 0
                && header.baseOffset() < limit - header.lastOffsetDelta();
    }

    /** No checksum covers a base offset. One that jumps ahead is the wrong one if the batch after it falls back in line. */
    private boolean overtakesNext(RecordBatch header, int nextPosition) throws IOException {
        if (header.baseOffset() == nextOffset || sizeBytes - nextPosition < RecordBatch.HEADER_BYTES) {
            return false;
        }
        ByteBuffer following = ByteBuffer.allocate(RecordBatch.HEADER_BYTES);
        file.readFully(following, nextPosition);
        long followingOffset = new RecordBatch(following.flip()).baseOffset();
        return followingOffset > nextOffset + header.lastOffsetDelta() && followingOffset < header.nextOffset();
    }

    /** Tries every later position for a batch that has possible offsets and matches its checksum. */
    private int skipHole(DamageException damage) throws IOException {
        int start = (int) damage.position();
        ByteBuffer window = ByteBuffer.allocate(BatchScanner.BULK_BYTES);
        for (int from = start + 1;
                sizeBytes - from >= RecordBatch.HEADER_BYTES;
                from += window.limit() - RecordBatch.HEADER_BYTES + 1) {
            file.readFully(window.clear().limit(Math.min(window.capacity(), sizeBytes - from)), from);
            for (int at = 0; at <= window.limit() - RecordBatch.HEADER_BYTES; at++) {
                if (window.get(at + RecordBatch.MAGIC_POSITION) == RecordBatch.MAGIC) {
                    var header = new RecordBatch(window.position(at));
                    if (fits(header, from + at) && isBatchAt(from + at)) {
                        holes.add(new Hole(start, from + at, nextOffset, header.baseOffset(), damage.problem()));
                        return from + at;
                    }
                }
            }
        }
        holes.add(new Hole(start, sizeBytes, nextOffset, -1, damage.problem()));
        return sizeBytes;
    }

    private boolean isBatchAt(int position) throws IOException {
        var scanner = new BatchScanner(file, position, sizeBytes, BatchScanner.LOOKUP_BYTES);
        try {
            scanner.next();
            scanner.verifyChecksum();
            return true;
        } catch (DamageException notABatch) {
            return false;
        }
    }
}
