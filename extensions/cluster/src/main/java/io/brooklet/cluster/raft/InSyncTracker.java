package io.brooklet.cluster.raft;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.brooklet.cluster.member.PeerStatusTracker;
import io.brooklet.cluster.member.RaftGroupDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tracks the ISR on a Raft group's leader. Any majority can commit, so it matters only to a higher {@code min.insync.replicas}. */
final class InSyncTracker {
    private final PeerStatusTracker peerStatus;
    private final int group;
    private final long maxLagNanos;
    private final long sinceNanos = System.nanoTime();
    private final Map<Integer, Follower> byId = new HashMap<>();

    /** The follower has all that the leader had at {@code caughtUpNanos}, and is catching up to the target. */
    private record Follower(long caughtUpNanos, long targetIndex, long targetNanos) {}

    /** Followers in the previous leader's ISR start in sync. */
    InSyncTracker(RaftServices services, RaftGroupDefinition group, List<Integer> inSyncBefore, long appliedIndex) {
        this.group = group.number();
        peerStatus = services.peerStatus();
        maxLagNanos = MILLISECONDS.toNanos(services.peers().requestTimeoutMs());
        for (int id : group.others(services.self())) {
            byId.put(
                    id,
                    new Follower(
                            inSyncBefore.contains(id) ? sinceNanos : sinceNanos - maxLagNanos,
                            appliedIndex,
                            sinceNanos));
        }
    }

    void update(long appliedIndex) {
        long nowNanos = System.nanoTime();
        byId.replaceAll((id, follower) -> {
            PeerStatusTracker.Report report = peerStatus.of(id);
            if (report == null
                    || !report.isServing()
                    || report.status().in(group).position().isEmpty()) {
                return new Follower(nowNanos - maxLagNanos, appliedIndex, nowNanos);
            }
            return report.status().in(group).appliedIndex() >= follower.targetIndex
                    ? new Follower(
                            appliedIndex == follower.targetIndex ? nowNanos : follower.targetNanos,
                            appliedIndex,
                            nowNanos)
                    : follower;
        });
    }

    boolean isInSync(int id) {
        Follower follower = byId.get(id);
        return follower != null && System.nanoTime() - follower.caughtUpNanos < maxLagNanos;
    }

    /** Whether the follower has caught up in this term, and has reported in this term that it is not stopping. */
    boolean canTakeOver(int id) {
        PeerStatusTracker.Report report = peerStatus.of(id);
        return isInSync(id)
                && requireNonNull(byId.get(id)).targetNanos - sinceNanos > 0
                && report != null
                && report.requestedNanos() - sinceNanos > 0
                && !report.status().isLeaving();
    }
}
