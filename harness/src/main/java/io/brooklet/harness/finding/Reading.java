package io.brooklet.harness.finding;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** What the clients with one id have fetched from one partition. A time here is a count of events. */
final class Reading {
    private static final int MAX_RECENT = 16;

    final OffsetRanges delivered = new OffsetRanges();
    final OffsetRanges deliveredUncommitted = new OffsetRanges();

    /** The offset of the first Fetch, or -1. */
    long firstOffset = -1;

    /** When the client last used ListOffsets, as it does to start at the latest offset or at a time, or 0. */
    long listedAt;

    /** The offset of the first Fetch after that, or -1. */
    long offsetAfterListing = -1;

    long fetchedAt;

    /** Where it last began to read, at its start or by going back. */
    long startedFrom = Long.MAX_VALUE;

    long startedAt;

    private final Deque<Delivery> recent = new ArrayDeque<>();
    private long position = Long.MAX_VALUE;

    private record Delivery(long start, long end, long time) {}

    /** Returns whether the client began to read here, and did not go on from its last Fetch or beyond. */
    boolean onFetch(FetchResult result, long time) {
        firstOffset = firstOffset < 0 ? result.start() : firstOffset;
        offsetAfterListing = listedAt > fetchedAt ? result.start() : offsetAfterListing;
        fetchedAt = time;
        boolean begins = result.start() < position;
        if (begins) {
            startedFrom = result.start();
            startedAt = time;
        }
        position = result.end();
        if (result.hasRecords()) {
            delivered.add(result.start(), result.end());
            if (result.isUncommitted()) {
                deliveredUncommitted.add(result.start(), result.end());
            }
            recent.add(new Delivery(result.start(), result.end(), time));
            if (recent.size() > MAX_RECENT) {
                recent.remove();
            }
        }
        return begins;
    }

    void onListOffsets(long time) {
        listedAt = time;
        offsetAfterListing = -1;
    }

    /** A time by which the offset had been delivered, or -1 if it has not been. */
    long deliveredBy(long offset) {
        if (!delivered
                .missingOf(List.of(new OffsetRanges.Range(offset, offset + 1)))
                .isEmpty()) {
            return -1;
        }
        return recent.stream()
                .filter(each -> each.start <= offset && offset < each.end)
                .findFirst()
                .orElse(recent.getFirst())
                .time;
    }
}
