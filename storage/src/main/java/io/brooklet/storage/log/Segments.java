package io.brooklet.storage.log;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.storage.disk.SharedFile;
import io.brooklet.storage.segment.AbortedTransaction;
import io.brooklet.storage.segment.BatchScanner;
import io.brooklet.storage.segment.Segment;
import io.brooklet.storage.segment.SegmentSearch;
import io.brooklet.storage.segment.SegmentSlice;
import io.brooklet.storage.segment.SegmentSummary;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A log's segments in offset order, and the search for batches across them. */
final class Segments {
    private static final long KAFKA_INDEX_INTERVAL_BYTES = 4_096;

    private final NavigableMap<Long, Segment> byBaseOffset = new TreeMap<>();
    private @Nullable Segment active;

    @Nullable
    Segment active() {
        return active;
    }

    long startOffset() {
        return active == null ? 0 : byBaseOffset.firstKey();
    }

    /** The next segment's base offset, or the end of the log. */
    long endOf(Segment segment) {
        return requireNonNullElse(byBaseOffset.higherKey(segment.baseOffset()), segment.nextOffset());
    }

    long endOffset() {
        return active == null ? 0 : active.nextOffset();
    }

    void add(Segment segment) {
        byBaseOffset.put(segment.baseOffset(), segment);
        active = byBaseOffset.lastEntry().getValue();
    }

    /** Takes out a segment that is not the active one. */
    void remove(Segment segment) {
        byBaseOffset.remove(segment.baseOffset());
    }

    @Nullable
    Segment at(long baseOffset) {
        return byBaseOffset.get(baseOffset);
    }

    /** The closed segments that can hold no offset at or after the given one. */
    List<Segment> whollyBelow(long offset) {
        Long first = byBaseOffset.floorKey(offset);
        return first == null
                ? List.of()
                : List.copyOf(byBaseOffset.headMap(first, false).values());
    }

    List<SegmentSummary> summaries() {
        return all().stream().map(Segment::summary).toList();
    }

    Collection<Segment> all() {
        return byBaseOffset.values();
    }

    /** The segment that would hold the offset, and those after it. */
    Collection<Segment> from(long offset) {
        Long first = byBaseOffset.floorKey(offset);
        return byBaseOffset.tailMap(first == null ? offset : first, true).values();
    }

    List<SharedFile> files() {
        return all().stream().flatMap(segment -> segment.allFiles().stream()).toList();
    }

    /** The aborted transactions that overlap a range of offsets, by first offset. */
    List<AbortedTransaction> abortedBetween(long offset, long endOffset) throws IOException {
        var found = new ArrayList<AbortedTransaction>();
        for (Segment segment : from(offset)) {
            if (segment.aborts().collect(offset, endOffset, found)) {
                break;
            }
        }
        found.sort(Comparator.comparingLong(AbortedTransaction::firstOffset));
        return found;
    }

    /** See {@link Log#read}, {@link Log#readCommitted} and {@link Log#fetch}. */
    LogRead read(
            long offset, long endOffset, int maxBytes, boolean atLeastOneBatch, boolean listAborted, boolean strict)
            throws IOException {
        // kafkajs never gets past a response of only empty batches, so those come first only if no record follows.
        Start start = strict ? null : find(offset, endOffset, 1);
        if (start == null) {
            start = find(offset, endOffset, 0);
        }
        if (start == null) {
            return LogRead.NOTHING;
        }
        Segment segment = start.segment;
        BatchScanner pastEnd = segment.search().seek(endOffset);
        int available = pastEnd == null ? segment.sizeBytes() : pastEnd.position();
        int end = available;
        long nextOffset =
                pastEnd == null ? segment.nextOffset() : pastEnd.header().baseOffset();
        if (maxBytes < start.firstBatchEnd - start.position) {
            end = atLeastOneBatch ? start.firstBatchEnd : start.position;
            nextOffset = start.nextOffset;
        } else if (maxBytes < available - start.position) {
            end = segment.search().boundaryAtOrBefore(start.position + maxBytes);
            nextOffset = segment.search().offsetAt(end);
        }
        boolean hasMore = end < available || segment.nextOffset() < endOffset;
        List<AbortedTransaction> aborted =
                listAborted ? abortedIn(offset, nextOffset, segment, end, strict) : List.of();
        if (end == start.position) {
            return new LogRead(null, 0, hasMore, aborted);
        }
        long offsetCount = nextOffset - Math.max(offset, start.baseOffset);
        return new LogRead(start.slice(end, strict && end < available ? maxBytes : 0), offsetCount, hasMore, aborted);
    }

    /** Like Kafka, a strict log lists them by their markers' offsets, with those that begin up to an index interval further on. */
    private List<AbortedTransaction> abortedIn(
            long offset, long nextOffset, Segment segment, int endPosition, boolean strict) throws IOException {
        if (!hasAbortsFrom(offset)) {
            return List.of();
        }
        if (!strict) {
            return abortedBetween(offset, nextOffset);
        }
        SegmentSearch search = segment.search();
        int boundary =
                search.boundaryAtOrBefore((int) Math.min(Integer.MAX_VALUE, endPosition + KAFKA_INDEX_INTERVAL_BYTES));
        return abortedBetween(offset, search.offsetAt(boundary)).stream()
                .sorted(Comparator.comparingLong(AbortedTransaction::lastOffset))
                .toList();
    }

    private boolean hasAbortsFrom(long offset) {
        for (Segment segment : from(offset)) {
            if (!segment.aborts().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Start find(long offset, long endOffset, int minRecords) throws IOException {
        for (Segment segment : from(offset)) {
            BatchScanner scanner = segment.search().seek(offset);
            for (boolean more = scanner != null; more && scanner != null; more = scanner.next()) {
                RecordBatch header = scanner.header();
                if (header.lastOffset() >= endOffset) {
                    return null;
                }
                if (header.recordCount() >= minRecords) {
                    return new Start(
                            segment,
                            header.baseOffset(),
                            header.nextOffset(),
                            scanner.position(),
                            scanner.endOfBatch());
                }
            }
        }
        return null;
    }

    private record Start(Segment segment, long baseOffset, long nextOffset, int position, int firstBatchEnd) {
        /** The batches up to {@code end}, and as much of the next as it takes to make up {@code minBytes}. */
        SegmentSlice slice(int end, int minBytes) throws IOException {
            SegmentSlice whole = segment.verifiedSlice(position, end);
            if (whole.sizeBytes() >= minBytes) {
                return whole;
            }
            whole.release();
            return segment.slice(position, position + minBytes);
        }
    }
}
