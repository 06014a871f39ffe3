package io.brooklet.harness.finding;

import io.brooklet.harness.journal.BoundedMap;
import java.util.ArrayDeque;
import java.util.Deque;

/** Finds a consumer's commit that lowers its group's offset, though the consumer has not gone back to read from there. */
final class StaleCommitDetector {
    private static final int MAX_OFFSETS = 20_000;
    private static final int MAX_COMMITS = 200;

    private final Readings readings;
    private final BoundedMap<GroupPartition, Long> changedAt = new BoundedMap<>(MAX_OFFSETS);
    private final Deque<OffsetChange> lowered = new ArrayDeque<>();

    /** By client and partition, the lowering that the client's next Fetch may yet explain. */
    private final BoundedMap<Reading, OffsetChange> unexplained = new BoundedMap<>(MAX_COMMITS);

    StaleCommitDetector(Readings readings) {
        this.readings = readings;
    }

    void onCommit(OffsetChange change) {
        Reading own = readings.of(change.clientId(), change.id());
        if (change.offset() >= own.startedFrom && change.offset() > change.previous()) {
            unexplained.remove(own);
        }
        Long previousAt = change.offset() == change.previous() ? null : changedAt.put(change.key(), change.time());
        boolean isConsumer = !change.commit().memberId().isEmpty() || own.firstOffset >= 0;
        if (previousAt == null || !isConsumer || change.offset() < 0 || change.offset() > change.previous()) {
            return;
        }
        if (readings.ofGroup(change.key()).stream()
                .noneMatch(each -> each.startedAt > previousAt && each.startedFrom <= change.offset())) {
            lowered.add(change);
            unexplained.put(own, change);
            if (lowered.size() > MAX_COMMITS) {
                lowered.remove();
            }
        }
    }

    /** A consumer may commit the offset that it seeks to before it fetches from there. */
    void onStart(Reading reading) {
        OffsetChange change = unexplained.remove(reading);
        if (change != null && !reading.resumesFromCommit && reading.startedFrom <= change.offset()) {
            lowered.remove(change);
        }
    }

    void addTo(FindingTally result) {
        for (OffsetChange change : lowered) {
            String evidence = "It lowered the group's offset from " + change.previous() + " to " + change.offset()
                    + " without seeking back, so the next member would process those records again.";
            result.add(
                    true, change.finding(FindingKind.COMMIT_WENT_BACK, evidence, change.previous(), change.offset()));
        }
    }
}
