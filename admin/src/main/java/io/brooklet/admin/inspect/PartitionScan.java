package io.brooklet.admin.inspect;

import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Scans one partition for a search, forwards or backwards, a few batches at a time. */
final class PartitionScan {
    private static final long MAX_SPAN = 1 << 30;

    private final RecordMatcher matcher;
    private final BatchHeaders headers;
    private final long firstPosition;
    private final long floor;
    private final long endOffset;
    private Deque<FoundRecord> ready = new ArrayDeque<>();

    /** Between the offsets that have been looked at and those that have not. */
    private long frontier;

    /** A log can be read only forwards, so going back takes a guess at how many offsets one read will cover. */
    private long span;

    private long nextBatchTimestamp;

    PartitionScan(RecordMatcher matcher, long floor, long position, long endOffset) {
        this.matcher = matcher;
        this.floor = floor;
        this.endOffset = endOffset;
        frontier = Math.max(floor, position);
        firstPosition = frontier;
        headers = new BatchHeaders(matcher.partition());
        span = matcher.search().limit();
    }

    int index() {
        return matcher.partition().id().partition();
    }

    long endOffset() {
        return endOffset;
    }

    /** Where a later search must begin so as to miss and repeat nothing. */
    long position() {
        return ready.isEmpty() ? frontier : head().offset() + (isBackward() ? 1 : 0);
    }

    boolean isFinished() {
        return ready.isEmpty() && (isBackward() ? frontier <= floor : frontier >= endOffset);
    }

    boolean hasMoved() {
        return position() != firstPosition;
    }

    boolean hasRecord() {
        return !ready.isEmpty();
    }

    /** That of its next record or, until it has found one, the first in the search's order that its next batch may hold. */
    RecordSearch.Place place() {
        return new RecordSearch.Place(ready.isEmpty() ? nextBatchTimestamp : head().timestamp(), index());
    }

    /** Must be called whenever it has no record and is not finished, before {@link #place}. It decodes nothing. */
    void peek() throws IOException {
        BatchHeaders.Found next = headers.at(isBackward() ? frontier - 1 : frontier);
        if (next == null || next.header().isControl()) {
            nextBatchTimestamp = isBackward() ? Long.MAX_VALUE : Long.MIN_VALUE;
        } else if (isBackward()) {
            nextBatchTimestamp = next.header().maxTimestampMs();
        } else {
            RecordBatch header = next.header();
            nextBatchTimestamp = header.hasDeleteHorizon()
                    ? Long.MIN_VALUE
                    : Math.min(header.baseTimestampMs(), header.maxTimestampMs());
        }
    }

    /** Reads the next few batches, which may hold no match. */
    void step() throws IOException {
        if (isBackward()) {
            stepBack();
        } else {
            RecordMatcher.Matches matches = matcher.first(frontier, endOffset);
            ready = matches.records();
            frontier = matches.frontier();
        }
    }

    private FoundRecord head() {
        return isBackward() ? ready.getLast() : ready.getFirst();
    }

    FoundRecord take() {
        return isBackward() ? ready.removeLast() : ready.removeFirst();
    }

    private void stepBack() throws IOException {
        RecordMatcher.Matches matches = matcher.last(Math.max(floor, frontier - span), frontier, floor, endOffset);
        while (matches == null) {
            span = Math.max(1, Math.min(span, frontier - floor) / 4);
            matches = matcher.last(frontier - span, frontier, floor, endOffset);
        }
        ready = matches.records();
        frontier = matches.frontier();
        span = Math.min(MAX_SPAN, span + span / 2 + 1);
    }

    private boolean isBackward() {
        return matcher.search().newestFirst();
    }
}
