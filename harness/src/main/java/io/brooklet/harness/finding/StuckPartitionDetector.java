package io.brooklet.harness.finding;

import io.brooklet.harness.journal.BoundedMap;
import java.util.Set;

/** Counts how often a group has begun to read from the same offset, until it commits past it. */
final class StuckPartitionDetector {
    private static final int MAX_ENTRIES = 5_000;

    /** One more than Spring's default error handler makes before it gives up on a record. */
    private static final int ENOUGH = 11;

    private final Readings readings;
    private final BoundedMap<GroupPartition, Attempts> attempts = new BoundedMap<>(MAX_ENTRIES);

    private record Attempts(String clientId, FetchResult last, int count) {}

    StuckPartitionDetector(Readings readings) {
        this.readings = readings;
    }

    /** Clients that share an id and not a group cannot be told apart. */
    void onStart(String clientId, FetchResult result) {
        Set<String> groups = readings.groupsOf(clientId);
        if (groups.size() == 1 && result.hasRecords()) {
            var key = new GroupPartition(groups.iterator().next(), result.id());
            Attempts before = attempts.get(key);
            attempts.put(
                    key,
                    new Attempts(
                            clientId,
                            result,
                            before != null && before.last.start() == result.start() ? before.count + 1 : 1));
        }
    }

    void onCommit(OffsetChange change) {
        Attempts before = attempts.get(change.key());
        if (before != null && change.offset() > before.last.start()) {
            attempts.remove(change.key());
        }
    }

    void addTo(FindingTally result) {
        attempts.copy().forEach((key, stuck) -> {
            if (stuck.count >= ENOUGH) {
                String evidence = "The group has fetched offset " + stuck.last.start() + " " + stuck.count
                        + " times, and has not committed past it.";
                result.add(
                        true,
                        Finding.of(FindingKind.STUCK_PARTITION, stuck.clientId, evidence)
                                .inGroup(key.groupId())
                                .at(stuck.last.partition(), stuck.last.start()));
            }
        });
    }
}
