package io.brooklet.harness.finding;

import io.brooklet.admin.operation.Phrases;
import io.brooklet.broker.request.Request;
import io.brooklet.harness.journal.BoundedMap;
import io.brooklet.time.Clock;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.api.ConsumerGroupHeartbeatRequest;
import io.brooklet.wire.api.ConsumerGroupHeartbeatResponse;
import io.brooklet.wire.api.JoinGroupRequest;
import io.brooklet.wire.api.JoinGroupResponse;
import io.brooklet.wire.api.LeaveGroupRequest;
import java.net.InetSocketAddress;

/** Finds members that leave because they poll too seldom, and groups that keep rebalancing. */
final class MembershipDetector {
    private static final int MAX_ENTRIES = 5_000;
    private static final int ENOUGH_REBALANCES = 10;
    private static final long WINDOW_MS = 60_000;

    private final FindingTally tally;
    private final Readings readings;
    private final Clock clock;
    private final BoundedMap<MemberConnection, Membership> members = new BoundedMap<>(MAX_ENTRIES);
    private final BoundedMap<String, Streak> streaks = new BoundedMap<>(MAX_ENTRIES);

    /** A client's connection to a group's coordinator, which outlasts its member ids. */
    private record MemberConnection(String groupId, InetSocketAddress address) {}

    /** A member's rebalance timeout is its {@code max.poll.interval.ms}. */
    private record Membership(long joinedMs, int rebalanceTimeoutMs, boolean leftAfterTimeout) {}

    /**
     * The rebalances that one connection has led since its group last committed.
     *
     * @param growth the sign of the last change in the number of members. A group that only grows or shrinks is settling
     */
    private record Streak(InetSocketAddress leader, long startMs, int size, int growth, int rebalances) {}

    MembershipDetector(FindingTally tally, Readings readings, Clock clock) {
        this.tally = tally;
        this.readings = readings;
        this.clock = clock;
    }

    void onResponse(Request request, Message body, Message response) {
        if (body instanceof JoinGroupRequest join
                && response instanceof JoinGroupResponse joined
                && joined.errorCode() == ErrorCode.NONE) {
            onJoin(request, join.groupId(), join.rebalanceTimeoutMs());
            if (!joined.members().isEmpty()) {
                onRebalance(request, join.groupId(), joined.members().size());
            }
        } else if (body instanceof LeaveGroupRequest leave) {
            // The Java consumer gives its reason.
            onLeave(
                    request,
                    leave.groupId(),
                    leave.members().stream()
                            .anyMatch(each -> String.valueOf(each.reason()).contains("poll timeout")));
        } else if (body instanceof ConsumerGroupHeartbeatRequest heartbeat
                && response instanceof ConsumerGroupHeartbeatResponse result
                && result.errorCode() == ErrorCode.NONE) {
            if (heartbeat.memberEpoch() == 0) {
                onJoin(request, heartbeat.groupId(), heartbeat.rebalanceTimeoutMs());
                onRebalance(request, heartbeat.groupId(), 0);
            } else if (heartbeat.memberEpoch() < 0) {
                onLeave(request, heartbeat.groupId(), false);
            }
        }
    }

    void onCommit(OffsetChange change) {
        if (change.offset() > Math.max(0, change.previous())) {
            streaks.remove(change.commit().groupId());
        }
    }

    private void onJoin(Request request, String groupId, int rebalanceTimeoutMs) {
        Membership before = members.put(
                new MemberConnection(groupId, request.connection().remote()),
                new Membership(clock.wallMs(), rebalanceTimeoutMs, false));
        if (before != null && before.leftAfterTimeout) {
            report(
                    false,
                    FindingKind.POLL_TOO_SLOW,
                    request,
                    groupId,
                    "It left after more than its max.poll.interval.ms of " + before.rebalanceTimeoutMs
                            + ", and joined again on the same connection.");
        }
    }

    private void onLeave(Request request, String groupId, boolean saysPollTimedOut) {
        var key = new MemberConnection(groupId, request.connection().remote());
        Membership member = members.remove(key);
        if (saysPollTimedOut) {
            report(
                    true,
                    FindingKind.POLL_TOO_SLOW,
                    request,
                    groupId,
                    "It left the group because it had not polled within max.poll.interval.ms"
                            + (member == null ? "." : ", which is " + member.rebalanceTimeoutMs + "."));
        } else if (member != null
                && member.rebalanceTimeoutMs > 0
                && clock.wallMs() - member.joinedMs >= member.rebalanceTimeoutMs) {
            members.put(key, new Membership(member.joinedMs, member.rebalanceTimeoutMs, true));
        }
    }

    private void onRebalance(Request request, String groupId, int size) {
        long nowMs = clock.wallMs();
        InetSocketAddress leader = request.connection().remote();
        Streak before = streaks.get(groupId);
        if (before == null || !before.leader.equals(leader) || nowMs - before.startMs > WINDOW_MS) {
            streaks.put(groupId, new Streak(leader, nowMs, size, 1, 0));
            return;
        }
        int growth = Integer.signum(size - before.size);
        int rebalances = before.rebalances + (growth != 0 && growth == before.growth ? 0 : 1);
        streaks.put(groupId, new Streak(leader, before.startMs, size, growth, rebalances));
        if (rebalances == ENOUGH_REBALANCES) {
            streaks.remove(groupId);
            report(
                    true,
                    FindingKind.REBALANCE_LOOP,
                    request,
                    groupId,
                    "The group rebalanced " + rebalances + " times in " + Phrases.seconds(nowMs - before.startMs)
                            + ", and committed nothing in between.");
        }
    }

    private void report(boolean isProven, FindingKind kind, Request request, String groupId, String evidence) {
        FetchResult last = readings.lastRecordsOf(request.clientId());
        Finding finding = last == null
                ? Finding.of(kind, request.clientId(), evidence)
                : Finding.of(
                                kind,
                                request.clientId(),
                                evidence + " It had last fetched offsets " + last.start() + " to " + (last.end() - 1)
                                        + ".")
                        .at(last.partition(), last.start(), last.end() - 1);
        tally.add(isProven, finding.inGroup(groupId));
    }
}
