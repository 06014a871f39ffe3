package io.brooklet.server.inspect;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** A search's way through one partition, in either direction, a few batches at a time. */
final class Lane {
    private static final long MAX_SPAN = 1 << 30;

    private final Sieve sieve;
    private final long floor;
    private final long endOffset;
    private Deque<FoundRecord> ready = new ArrayDeque<>();

    /** Between the offsets that have been looked at and those that have not. */
    private long frontier;

    /** A log can be read only forwards, so going back takes a guess at how many offsets one read will cover. */
    private long span;

    Lane(Sieve sieve, long floor, long position, long endOffset) {
        this.sieve = sieve;
        this.floor = floor;
        this.endOffset = endOffset;
        frontier = Math.max(floor, position);
        span = sieve.search().limit();
    }

    int index() {
        return sieve.partition().id().partition();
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

    /** Reads on until it has a record, and returns false if the partition or the effort ends first. */
    boolean fill() throws IOException {
        while (ready.isEmpty() && !isFinished() && !sieve.effort().isSpent()) {
            if (isBackward()) {
                stepBack();
            } else {
                Sieve.Haul haul = sieve.first(frontier, endOffset);
                ready = haul.records();
                frontier = haul.frontier();
            }
        }
        return !ready.isEmpty();
    }

    FoundRecord head() {
        return isBackward() ? ready.getLast() : ready.getFirst();
    }

    FoundRecord take() {
        return isBackward() ? ready.removeLast() : ready.removeFirst();
    }

    private void stepBack() throws IOException {
        Sieve.Haul haul = sieve.last(Math.max(floor, frontier - span), frontier, floor, endOffset);
        while (haul == null) {
            span = Math.max(1, Math.min(span, frontier - floor) / 4);
            haul = sieve.last(frontier - span, frontier, floor, endOffset);
        }
        ready = haul.records();
        frontier = haul.frontier();
        span = Math.min(MAX_SPAN, span + span / 2 + 1);
    }

    private boolean isBackward() {
        return sieve.search().newestFirst();
    }
}
