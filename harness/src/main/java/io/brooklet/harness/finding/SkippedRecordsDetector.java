package io.brooklet.harness.finding;

import io.brooklet.admin.operation.CommittedRecords;
import io.brooklet.broker.partition.Partition;
import io.brooklet.wire.Result;
import io.brooklet.wire.batch.LogRecord;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;

/** Finds a commit that passes records which none of its group's clients was given. */
final class SkippedRecordsDetector {
    private static final int MAX_SKIPS = 200;

    private final Readings readings;
    private final Deque<Skip> skips = new ArrayDeque<>();

    /** Offsets that a commit passed. They may hold no records, or be fetched later. */
    private record Skip(OffsetChange change, List<OffsetRanges.Range> gaps, boolean isProven) {}

    SkippedRecordsDetector(Readings readings) {
        this.readings = readings;
    }

    void onCommit(OffsetChange change, long logStartOffset) {
        List<Reading> own = readings.ofGroup(change.key());
        OptionalLong firstFetched = own.stream()
                .mapToLong(each -> each.firstOffset)
                .filter(offset -> offset >= 0)
                .min();
        boolean wasResumed = readings.wasResumed(change.key());
        long start = change.previous() < 0 ? logStartOffset : change.previous();
        if (change.previous() < 0 && own.stream().anyMatch(each -> each.listedAt > 0)) {
            // A new group may start where it likes.
            start = own.stream()
                    .mapToLong(each -> each.offsetAfterListing)
                    .filter(offset -> offset >= 0)
                    .min()
                    .orElse(change.offset());
        } else if (!wasResumed) {
            // The consumer may have been running before the broker was.
            start = Math.max(start, firstFetched.orElse(start));
        }
        List<OffsetRanges.Range> gaps = start < change.offset()
                ? missing(own, List.of(new OffsetRanges.Range(start, change.offset())))
                : List.of();
        if (gaps.isEmpty()) {
            return;
        }
        // Some frameworks read with one client and commit with another.
        boolean isProven = firstFetched.isPresent()
                || ((wasResumed || change.previous() < 0)
                        && !missing(readings.ofAnyone(change.id()), gaps).isEmpty());
        skips.add(new Skip(change, gaps, isProven));
        if (skips.size() > MAX_SKIPS) {
            skips.remove();
        }
    }

    LogCheck check() {
        List<Skip> open = skips.stream()
                .map(skip ->
                        new Skip(skip.change, missing(readings.ofGroup(skip.change.key()), skip.gaps), skip.isProven))
                .toList();
        return (partitions, tally) -> {
            for (Skip skip : open) {
                if (partitions.replica(skip.change.id()) instanceof Result.Ok<Partition> found) {
                    check(found.value(), skip, tally);
                }
            }
        };
    }

    private static void check(Partition partition, Skip skip, FindingTally tally) throws IOException {
        for (OffsetRanges.Range gap : skip.gaps) {
            // A single deleted offset may have been a transaction's marker.
            boolean wasDeleted = Math.min(gap.end(), partition.offsets().start()) - gap.start() > 1;
            List<LogRecord> next = wasDeleted
                    ? List.of()
                    : new CommittedRecords(partition, gap.start()).page(1).records();
            long first = wasDeleted
                    ? gap.start()
                    : next.isEmpty() ? gap.end() : next.get(0).offset();
            if (first < gap.end()) {
                String evidence = "It committed offset " + skip.change.offset() + ", but no member had fetched "
                        + (first == gap.end() - 1 ? "offset " + first : "offsets " + first + " to " + (gap.end() - 1))
                        + (wasDeleted ? ", and the log no longer starts there." : ".");
                tally.add(
                        skip.isProven,
                        skip.change.finding(FindingKind.SKIPPED_RECORDS, evidence, first, gap.end() - 1));
                return;
            }
        }
    }

    private static List<OffsetRanges.Range> missing(Collection<Reading> readers, List<OffsetRanges.Range> wanted) {
        List<OffsetRanges.Range> missing = wanted;
        for (Reading reading : readers) {
            missing = reading.delivered.missingOf(missing);
        }
        return missing;
    }
}
