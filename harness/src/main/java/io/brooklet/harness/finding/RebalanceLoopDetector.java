package io.brooklet.harness.finding;

import io.brooklet.admin.operation.Phrases;
import io.brooklet.broker.request.Request;
import io.brooklet.harness.journal.BoundedMap;
import io.brooklet.time.Clock;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.WireReader;
import io.brooklet.wire.api.ConsumerProtocolSubscription;
import io.brooklet.wire.api.JoinGroupResponse;
import java.net.InetSocketAddress;
import java.util.List;

/** Finds a group that keeps rebalancing, and commits nothing. One that only grows, shrinks or changes its topics is settling. */
final class RebalanceLoopDetector {
    private static final int MAX_GROUPS = 5_000;
    private static final int ENOUGH = 10;
    private static final long WINDOW_MS = 60_000;

    private final FindingTally tally;
    private final Readings readings;
    private final Clock clock;
    private final BoundedMap<String, Streak> streaks = new BoundedMap<>(MAX_GROUPS);

    /** A group's rebalances since its last commit. */
    private static final class Streak {
        final long startMs;
        final InetSocketAddress firstConnection;
        boolean isOneConnection = true;
        int rebalances;
        int size;
        int topicsHash;

        /** The sign of the last change in the number of members. */
        int growth = 1;

        /** Whether the last round changed the members or the topics, so that a cooperative assignor needs another. */
        boolean needsSecondRound;

        boolean hasLeaver;

        Streak(long startMs, InetSocketAddress firstConnection) {
            this.startMs = startMs;
            this.firstConnection = firstConnection;
        }
    }

    RebalanceLoopDetector(FindingTally tally, Readings readings, Clock clock) {
        this.tally = tally;
        this.readings = readings;
        this.clock = clock;
    }

    /** A new generation of a classic group, as its leader is told of it. */
    void onGeneration(Request request, String groupId, List<JoinGroupResponse.JoinGroupResponseMember> members) {
        Streak streak = streakOf(request, groupId);
        int growth = Integer.signum(members.size() - streak.size);
        int topicsHash = members.stream()
                .flatMap(member -> topicsIn(member.metadata()).stream())
                .distinct()
                .mapToInt(String::hashCode)
                .sum();
        boolean hasNewTopics = topicsHash != streak.topicsHash;
        boolean isSettling = growth != 0 ? growth == streak.growth : hasNewTopics || streak.needsSecondRound;
        streak.growth = growth != 0 ? growth : streak.growth;
        streak.needsSecondRound = growth != 0 || hasNewTopics;
        streak.size = members.size();
        streak.topicsHash = topicsHash;
        if (!isSettling) {
            count(streak, request, groupId);
        }
    }

    /** A consumer group has no generations. A join that follows a leave stands for one. */
    void onConsumerJoin(Request request, String groupId) {
        Streak streak = streakOf(request, groupId);
        if (streak.hasLeaver) {
            streak.hasLeaver = false;
            count(streak, request, groupId);
        }
    }

    void onConsumerLeave(Request request, String groupId) {
        streakOf(request, groupId).hasLeaver = true;
    }

    void onCommit(OffsetChange change) {
        if (change.offset() > Math.max(0, change.previous())) {
            streaks.remove(change.commit().groupId());
        }
    }

    private Streak streakOf(Request request, String groupId) {
        Streak streak = streaks.get(groupId);
        if (streak == null || clock.wallMs() - streak.startMs > WINDOW_MS) {
            streak = new Streak(clock.wallMs(), request.connection().remote());
            streaks.put(groupId, streak);
        }
        return streak;
    }

    /** If no consumer has seen them all, they may be separate short-lived ones, each of which settled. */
    private void count(Streak streak, Request request, String groupId) {
        streak.isOneConnection &=
                streak.firstConnection.equals(request.connection().remote());
        if (++streak.rebalances == ENOUGH) {
            streaks.remove(groupId);
            String evidence = "The group rebalanced " + ENOUGH + " times in "
                    + Phrases.seconds(clock.wallMs() - streak.startMs) + ", and committed nothing in between.";
            tally.add(
                    streak.isOneConnection,
                    readings.atLastRecords(FindingKind.REBALANCE_LOOP, request.clientId(), evidence)
                            .inGroup(groupId));
        }
    }

    /** None for a protocol other than the consumer's. Every version of a subscription starts with the fields of the first. */
    private static List<String> topicsIn(Bytes metadata) {
        try {
            var in = new WireReader(metadata.asBuffer());
            in.int16();
            return ConsumerProtocolSubscription.read(in, 0).topics();
        } catch (MalformedException notASubscription) {
            return List.of();
        }
    }
}
