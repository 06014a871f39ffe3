package io.brooklet.harness.finding;

import io.brooklet.broker.request.Request;
import io.brooklet.harness.journal.BoundedMap;
import io.brooklet.time.Clock;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** Finds members that leave their group because they poll too seldom. */
final class SlowPollDetector {
    private static final int MAX_MEMBERS = 5_000;

    private final FindingTally tally;
    private final Readings readings;
    private final Clock clock;
    private final BoundedMap<MemberConnection, Membership> members = new BoundedMap<>(MAX_MEMBERS);

    /** A client's connection to a group's coordinator, which outlasts its member ids. */
    private record MemberConnection(String groupId, InetSocketAddress address) {}

    /** A member's rebalance timeout is its {@code max.poll.interval.ms}. */
    private record Membership(long joinedMs, int rebalanceTimeoutMs, boolean leftAfterTimeout) {}

    SlowPollDetector(FindingTally tally, Readings readings, Clock clock) {
        this.tally = tally;
        this.readings = readings;
        this.clock = clock;
    }

    void onJoin(Request request, String groupId, int rebalanceTimeoutMs) {
        Membership before = members.put(
                new MemberConnection(groupId, request.connection().remote()),
                new Membership(clock.wallMs(), rebalanceTimeoutMs, false));
        if (before != null && before.leftAfterTimeout) {
            String evidence = "It left after more than its max.poll.interval.ms of " + before.rebalanceTimeoutMs
                    + ", and joined again on the same connection.";
            tally.add(
                    false,
                    readings.atLastRecords(FindingKind.POLL_TOO_SLOW, request.clientId(), evidence)
                            .inGroup(groupId));
        }
    }

    /** Java's classic consumer gives a reason. */
    void onLeave(Request request, String groupId, @Nullable String reason) {
        var key = new MemberConnection(groupId, request.connection().remote());
        Membership member = members.remove(key);
        if (reason != null && reason.contains("poll timeout")) {
            String evidence = "It left the group because it had not polled within max.poll.interval.ms"
                    + (member == null ? "." : ", which is " + member.rebalanceTimeoutMs + ".");
            tally.add(
                    true,
                    readings.atLastRecords(FindingKind.POLL_TOO_SLOW, request.clientId(), evidence)
                            .inGroup(groupId));
        } else if (member != null
                && member.rebalanceTimeoutMs > 0
                && clock.wallMs() - member.joinedMs >= member.rebalanceTimeoutMs) {
            members.put(key, new Membership(member.joinedMs, member.rebalanceTimeoutMs, true));
        }
    }
}
