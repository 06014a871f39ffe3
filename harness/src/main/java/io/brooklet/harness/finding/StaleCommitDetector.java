package io.brooklet.harness.finding;

import io.brooklet.harness.journal.BoundedMap;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;

/** Finds a consumer's commit that lowers its group's offset, though the consumer has not gone back to read from there. */
final class StaleCommitDetector {
    private static final int MAX_OFFSETS = 20_000;
    private static final int MAX_COMMITS = 200;

    private final Readings readings;
    private final BoundedMap<GroupPartition, Committer> committers = new BoundedMap<>(MAX_OFFSETS);
    private final Deque<Lowering> lowerings = new ArrayDeque<>();

    /** By client and partition, the lowering that the client's next Fetch may yet explain. */
    private final BoundedMap<Reading, Lowering> unexplained = new BoundedMap<>(MAX_COMMITS);

    /** Who last changed an offset, and when. */
    private record Committer(String memberId, InetSocketAddress address, long time) {}

    private record Lowering(OffsetChange change, boolean isProven) {}

    StaleCommitDetector(Readings readings) {
        this.readings = readings;
    }

    void onCommit(OffsetChange change) {
        if (change.offset() == change.previous()) {
            return;
        }
        Reading own = readings.of(change.clientId(), change.id());
        unexplained.remove(own);
        Committer before = committers.put(
                change.key(), new Committer(change.commit().memberId(), change.address(), change.time()));
        if (before == null
                || change.offset() < 0
                || change.offset() > change.previous()
                || !isByConsumer(change, before, own)) {
            return;
        }
        if (readings.ofGroup(change.key()).stream()
                .noneMatch(each -> each.startedAt > before.time && each.startedFrom <= change.offset())) {
            // A tool may join a group only to set its offsets, and a consumer may look an offset up to leave it for the
            // next member.
            boolean hasBeenReading = change.commit().memberId().equals(before.memberId)
                    || own.fetchedAt > readings.joinedAt(change.clientId());
            var lowering = new Lowering(change, hasBeenReading && own.listedAt < before.time);
            lowerings.add(lowering);
            unexplained.put(own, lowering);
            if (lowerings.size() > MAX_COMMITS) {
                lowerings.remove();
            }
        }
    }

    /** A consumer may commit the offset that it seeks to before it fetches from there. After a rebalance it has no choice. */
    void onStart(String clientId, Reading reading) {
        Lowering lowering = unexplained.remove(reading);
        if (lowering != null
                && readings.joinedAt(clientId) < lowering.change.time()
                && reading.startedFrom <= lowering.change.offset()) {
            lowerings.remove(lowering);
        }
    }

    void addTo(FindingTally result) {
        for (Lowering lowering : lowerings) {
            OffsetChange change = lowering.change;
            String evidence = "It lowered the group's offset from " + change.previous() + " to " + change.offset()
                    + " without fetching from there, so the next member would process those records again.";
            result.add(
                    lowering.isProven,
                    change.finding(FindingKind.COMMIT_WENT_BACK, evidence, change.previous(), change.offset()));
        }
    }

    /** An admin client has no member id, as a consumer that assigns its own partitions has none. It may have the consumer's client id. */
    private static boolean isByConsumer(OffsetChange change, Committer before, Reading own) {
        return !change.commit().memberId().isEmpty()
                || (own.firstOffset >= 0 && change.address().equals(before.address));
    }
}
