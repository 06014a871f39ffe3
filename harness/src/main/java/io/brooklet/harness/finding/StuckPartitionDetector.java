package io.brooklet.harness.finding;

import io.brooklet.broker.request.Request;
import io.brooklet.harness.journal.BoundedMap;
import java.net.InetSocketAddress;

/** Counts how often a group has begun to read from the same offset, until it commits past it. */
final class StuckPartitionDetector {
    private static final int MAX_ENTRIES = 5_000;

    /** One more than Spring's default error handler makes before it gives up on a record. */
    private static final int ENOUGH = 11;

    private final Readings readings;
    private final BoundedMap<GroupPartition, Attempts> attempts = new BoundedMap<>(MAX_ENTRIES);
    private final BoundedMap<GroupPartition, Long> committed = new BoundedMap<>(MAX_ENTRIES);

    /** {@code seeks} counts those that came on the connection of the attempt before. */
    private record Attempts(String clientId, InetSocketAddress address, FetchResult last, int count, int seeks) {}

    StuckPartitionDetector(Readings readings) {
        this.readings = readings;
    }

    /** Clients that share an id and not a group cannot be told apart. */
    void onStart(Request request, FetchResult result) {
        String groupId = readings.onlyGroupOf(request.clientId());
        if (groupId == null || !result.hasRecords()) {
            return;
        }
        var key = new GroupPartition(groupId, result.id());
        InetSocketAddress address = request.connection().remote();
        Attempts before = attempts.get(key);
        attempts.put(
                key,
                before == null || before.last.start() != result.start()
                        ? new Attempts(request.clientId(), address, result, 1, 0)
                        : new Attempts(
                                request.clientId(),
                                address,
                                result,
                                before.count + 1,
                                before.seeks + (address.equals(before.address) ? 1 : 0)));
    }

    void onCommit(OffsetChange change) {
        committed.put(change.key(), change.offset());
        Attempts before = attempts.get(change.key());
        if (before != null && change.offset() > before.last.start()) {
            attempts.remove(change.key());
        }
    }

    void addTo(FindingTally result) {
        attempts.copy().forEach((key, stuck) -> {
            if (stuck.count >= ENOUGH) {
                // New consumers of a group that never commits may be a test's own, which read the topic to check it.
                boolean isProven = stuck.seeks > stuck.count / 2 || committed.get(key) != null;
                String evidence = "The group has fetched offset " + stuck.last.start() + " " + stuck.count
                        + " times, and has not committed past it.";
                result.add(
                        isProven,
                        Finding.of(FindingKind.STUCK_PARTITION, stuck.clientId, evidence)
                                .inGroup(key.groupId())
                                .at(stuck.last.partition(), stuck.last.start()));
            }
        });
    }
}
