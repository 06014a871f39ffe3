package io.brooklet.storage.tier;

import io.brooklet.storage.log.LogTiering;
import io.brooklet.storage.segment.BatchScanner;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.storage.segment.SegmentSummary;
import io.brooklet.storage.segment.TransactionIndex;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;

/**
 * The end of a segment whose beginning another replica has uploaded. Replicas that were compacted have merged their
 * segments each in its own way.
 */
final class SegmentTail {
    private SegmentTail() {}

    /** The batches from an offset on, without the indexes, which are the whole segment's. Close it separately. */
    static LogTiering.Upload of(LogTiering.Upload whole, long offset) throws IOException {
        SegmentSummary all = whole.summary();
        int start = all.sizeBytes();
        long maxTimestampMs = RecordBatch.NO_TIMESTAMP;
        long offsetOfMaxTimestamp = offset;
        for (BatchScanner scanner = whole.batches().scan(BatchScanner.BULK_BYTES); scanner.next(); ) {
            RecordBatch header = scanner.header();
            if (header.baseOffset() >= offset) {
                start = Math.min(start, scanner.position());
                offsetOfMaxTimestamp =
                        header.maxTimestampMs() > maxTimestampMs ? header.lastOffset() : offsetOfMaxTimestamp;
                maxTimestampMs = Math.max(maxTimestampMs, header.maxTimestampMs());
            }
        }
        var summary = new SegmentSummary(
                offset,
                Math.max(offset, all.nextOffset()),
                all.sizeBytes() - start,
                all.firstTimestampMs(),
                all.firstAppendMs(),
                maxTimestampMs,
                offsetOfMaxTimestamp,
                all.lastAppendMs(),
                0,
                0,
                0,
                RecordBatch.NO_TIMESTAMP,
                TransactionIndex.Summary.EMPTY);
        ByteBuffer producers = whole.companions().get(SegmentFile.SNAPSHOT);
        return new LogTiering.Upload(
                summary,
                whole.endOffset(),
                whole.batches().part(start, all.sizeBytes()),
                producers == null ? Map.of() : Map.of(SegmentFile.SNAPSHOT, producers),
                whole.aborted());
    }
}
