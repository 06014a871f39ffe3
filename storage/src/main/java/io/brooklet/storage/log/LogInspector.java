package io.brooklet.storage.log;

import static java.util.Objects.requireNonNull;

import io.brooklet.storage.remote.RemoteSegment;
import io.brooklet.storage.segment.BatchScanner;
import io.brooklet.storage.segment.OffsetIndex;
import io.brooklet.storage.segment.Segment;
import io.brooklet.storage.segment.SegmentSlice;
import io.brooklet.storage.segment.TimeIndex;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TransactionMarker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists a segment's batch headers and index entries for inspection. Too slow for an event loop. */
public final class LogInspector {
    private final Log log;
    private final LogState state;

    /**
     * A run of one segment's batches, and the index entries that point into it.
     *
     *
     * @param hasMore whether the segment has batches after these
     */
    public record Page(
            List<Batch> batches,
            List<OffsetIndex.Entry> offsetIndex,
            List<TimeIndex.Entry> timeIndex,
            boolean hasMore) {}

    /** A batch's position and header, with its transaction marker if it is one. */
    public record Batch(
            int position, RecordBatch header, @Nullable TransactionMarker marker) {}

    LogInspector(Log log, LogState state) {
        this.log = log;
        this.state = state;
    }

    /** Begins with the batch that holds the offset, or the next. Null if no segment has that base offset. */
    public @Nullable Page page(long baseOffset, long fromOffset, int maxBatches) throws IOException {
        RemoteLogView remote = log.remoteView();
        if (remote != null && baseOffset < remote.endOffset()) {
            return remotePage(remote, baseOffset, Math.max(baseOffset, fromOffset), maxBatches);
        }
        Segment segment;
        SegmentSlice rest;
        int start;
        synchronized (state) {
            state.requireRunning();
            segment = state.segments.at(baseOffset);
            if (segment == null) {
                return null;
            }
            BatchScanner first = segment.search().seek(fromOffset);
            start = first == null ? segment.sizeBytes() : first.position();
            rest = segment.slice(start, segment.sizeBytes());
        }
        try (rest) {
            var batches = new ArrayList<Batch>();
            boolean hasMore = list(rest, maxBatches, batches);
            long firstOffset = batches.isEmpty() ? 0 : batches.get(0).header.baseOffset();
            long endOffset = batches.isEmpty()
                    ? 0
                    : batches.get(batches.size() - 1).header.nextOffset();
            synchronized (state) {
                return new Page(
                        batches,
                        segment.offsetIndex().between(firstOffset, endOffset),
                        segment.timeIndex().between(firstOffset, endOffset),
                        hasMore);
            }
        }
    }

    /** The indexes of a remote segment are not read, so its page has no entries. */
    private static @Nullable Page remotePage(RemoteLogView remote, long baseOffset, long fromOffset, int maxBatches)
            throws IOException {
        List<RemoteSegment> found = remote.catalog().between(baseOffset, baseOffset + 1);
        if (found.isEmpty() || found.get(0).baseOffset() != baseOffset) {
            return null;
        }
        long endOffset = found.get(0).summary().nextOffset();
        LogRead read = fromOffset < endOffset ? remote.read(fromOffset, endOffset, Integer.MAX_VALUE, true) : null;
        var batches = new ArrayList<Batch>();
        try (SegmentSlice slice = read == null ? null : read.batches()) {
            boolean hasMore = slice != null
                    && (list(slice, maxBatches, batches) || requireNonNull(read).hasMore());
            return new Page(batches, List.of(), List.of(), hasMore);
        }
    }

    /** Returns whether the slice has more batches than it listed. */
    private static boolean list(SegmentSlice slice, int maxBatches, List<Batch> batches) throws IOException {
        BatchScanner scanner = slice.scan(BatchScanner.LOOKUP_BYTES);
        boolean hasMore = scanner.next();
        for (; hasMore && batches.size() < maxBatches; hasMore = scanner.next()) {
            RecordBatch batch = scanner.headerOrMarker();
            batches.add(new Batch(scanner.position(), batch.copyHeader(), TransactionMarker.of(batch)));
        }
        return hasMore;
    }
}
