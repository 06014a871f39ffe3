package io.brooklet.storage.cleaner;

import static java.util.Objects.requireNonNull;

import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.log.LogRewriter;
import io.brooklet.storage.producer.ProducerState;
import io.brooklet.storage.segment.AbortedTransaction;
import io.brooklet.storage.segment.BatchScanner;
import io.brooklet.storage.segment.SegmentSlice;
import io.brooklet.storage.segment.SegmentSummary;
import io.brooklet.storage.segment.TimeIndex;
import io.brooklet.time.Clock;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.RecordCursor;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntPredicate;

/** One compaction pass over a log: builds the offset map from as many dirty keys as fit, and rewrites up to there. */
final class CleanerPass {
    private final Log log;
    private final LogRewriter rewriter;
    private final LogRewriter.View view;
    private final OffsetMap map;
    private final AbortedBatches aborts;
    private final IntPredicate pace;
    private long mappedEnd;
    private boolean abandoned;

    private interface BatchVisitor {
        /** Returns whether to go on. */
        boolean visit(RecordBatch batch) throws IOException;
    }

    /** {@code pace} is given each count of bytes read or written, may block, and returns false to stop. */
    CleanerPass(Log log, OffsetMap map, IntPredicate pace) {
        this.log = log;
        this.map = map;
        this.pace = pace;
        rewriter = log.rewriter();
        view = rewriter.view();
        aborts = new AbortedBatches(rewriter);
    }

    /** Returns the offset below which the log is now compacted, or nothing if the pass had to be abandoned. */
    OptionalLong run(long endOffset, LogConfig.Compaction rules, Clock clock) throws IOException {
        mapDirtyKeys(endOffset);
        var filter = new BatchFilter(map, view.startOffset(), mappedEnd, rules.tombstoneRetentionMs(), clock);
        List<SegmentSummary> segments = view.segments();
        int count = (int) segments.stream()
                .filter(segment -> segment.baseOffset() < mappedEnd)
                .count();
        long lastBatchEnd = segments.stream()
                .limit(count)
                .filter(segment -> segment.sizeBytes() > 0)
                .mapToLong(SegmentSummary::nextOffset)
                .max()
                .orElse(-1);
        int first = 0;
        while (first < count && !abandoned) {
            int end = endOfGroup(segments, first, count);
            rewrite(segments.subList(first, end), segments.get(end).baseOffset(), filter, lastBatchEnd);
            first = end;
        }
        if (abandoned) {
            return OptionalLong.empty();
        }
        rewriter.finishPass(Math.max(mappedEnd, view.cleaning().offset()), filter.earliestHorizonMs());
        return OptionalLong.of(mappedEnd);
    }

    private void mapDirtyKeys(long endOffset) throws IOException {
        long firstDirty = Math.max(view.startOffset(), view.cleaning().offset());
        mappedEnd = endOffset;
        for (SegmentSummary segment : view.segments()) {
            if (segment.nextOffset() > firstDirty && segment.baseOffset() < mappedEnd) {
                forEachBatch(
                        segment,
                        batch -> batch.isControl()
                                || batch.lastOffset() < firstDirty
                                || aborts.around(batch) != null
                                || mapKeys(batch, firstDirty));
            }
        }
    }

    private boolean mapKeys(RecordBatch batch, long firstDirty) {
        try (var record = RecordCursor.reading(batch)) {
            while (record.next()) {
                if (record.offset() >= firstDirty && record.hasKey() && !map.put(record)) {
                    mappedEnd = record.offset();
                    return false;
                }
            }
        }
        return true;
    }

    /** Neighbours are merged while they would fit in one segment even if nothing were dropped. */
    private int endOfGroup(List<SegmentSummary> segments, int first, int count) {
        LogConfig.Rolling limits = log.config().rolling();
        long sizeBytes = 0;
        long indexBytes = 0;
        for (int end = first; end < count; end++) {
            SegmentSummary segment = segments.get(end);
            sizeBytes += segment.sizeBytes();
            indexBytes += (long) segment.offsetIndexEntries() * TimeIndex.ENTRY_BYTES;
            long offsets = segment.nextOffset() - segments.get(first).baseOffset();
            if (end > first
                    && (sizeBytes > limits.segmentBytes()
                            || indexBytes > limits.maxIndexBytes()
                            || offsets > Integer.MAX_VALUE)) {
                return end;
            }
        }
        return count;
    }

    /** The pass's last batch always stays, so that a consumer can reach the end, and so does each live producer's. */
    private void rewrite(List<SegmentSummary> group, long endOffset, BatchFilter filter, long lastBatchEnd)
            throws IOException {
        try (LogRewriter.Replacement replacement = rewriter.replace(group.get(0).baseOffset(), endOffset)) {
            for (SegmentSummary segment : group) {
                forEachBatch(segment, batch -> {
                    AbortedTransaction aborted = aborts.around(batch);
                    RecordBatch left = filter.filter(
                            batch, aborted != null, batch.nextOffset() == lastBatchEnd || isProducersLast(batch));
                    if (left != null) {
                        boolean isMarker = left.isControl() && left.recordCount() > 0;
                        replacement.append(left, isMarker ? aborted : null, segment.lastAppendMs());
                        abandoned = !pace.test(left.sizeBytes());
                    }
                    return true;
                });
            }
            abandoned = abandoned || !replacement.commit();
        }
    }

    /** The newest records carry a producer's sequence number. A marker after them may carry a newer epoch. */
    private boolean isProducersLast(RecordBatch batch) {
        ProducerState producer = log.producer(batch.producerId());
        return batch.lastOffset()
                == (batch.isControl()
                        ? producer.lastOffset()
                        : producer.newest().lastOffset());
    }

    private void forEachBatch(SegmentSummary segment, BatchVisitor visitor) throws IOException {
        try (SegmentSlice slice = rewriter.open(segment)) {
            if (slice == null) {
                abandoned = true;
                return;
            }
            BatchScanner scanner = slice.scan(BatchScanner.BULK_BYTES);
            boolean more = true;
            while (more && !abandoned && scanner.next()) {
                RecordBatch batch = scanner.batch();
                try {
                    abandoned = !pace.test(batch.sizeBytes());
                    more = !abandoned && visitor.visit(batch);
                } catch (MalformedException e) {
                    throw scanner.damage(requireNonNull(e.getMessage()));
                }
            }
        }
    }
}
