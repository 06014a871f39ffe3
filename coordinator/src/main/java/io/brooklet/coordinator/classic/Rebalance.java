package io.brooklet.coordinator.classic;

import io.brooklet.coordinator.shard.Step;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Printable;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a classic group's rebalances, and the session and rebalance timers that remove unresponsive members. */
final class Rebalance {
    private static final Logger LOG = LoggerFactory.getLogger(Rebalance.class);

    /** Keeps a rebalance timeout of zero from becoming a busy loop. */
    private static final int MIN_RETRY_MS = 100;

    /** Pending ids have their own limit: if they counted as members, abandoned ones could fill a small group. */
    private static final int MAX_OFFERS = 10_000;

    /**
     * How long a rebalance waits for a client that got MEMBER_ID_REQUIRED. A live client joins again at once, so
     * consumers that start together share a rebalance. One that has closed must not stall the others.
     */
    private static final int OFFER_WAIT_MS = 100;

    private final ClassicGroup group;
    private final ClassicMemberRegistry roster;
    private final int initialDelayMs;

    /** The key of the timer that limits the current phase: the wait for JoinGroup, or for SyncGroup. */
    private final Object barrier = new Object();

    /** Whether a group that was empty is still in its initial rebalance delay. */
    private boolean gathering;

    private record Offer(String groupId, String memberId) {}

    Rebalance(ClassicGroup group, int initialDelayMs) {
        this.group = group;
        this.initialDelayMs = initialDelayMs;
        roster = group.roster;
    }

    /** Starts a rebalance unless one is being prepared, and completes the join phase if all members have joined. */
    void request(Step step) {
        if (group.phase != ClassicGroupState.PREPARING_REBALANCE) {
            gathering = group.phase == ClassicGroupState.EMPTY && initialDelayMs > 0;
            group.phase = ClassicGroupState.PREPARING_REBALANCE;
            for (ClassicMember member : roster.members()) {
                if (member.parkedSync != null) {
                    member.answerSync(step, ClassicGroups.syncRefusal(ErrorCode.REBALANCE_IN_PROGRESS));
                    renewSession(step, member);
                }
            }
            if (gathering) {
                gather(step, roster.rebalanceTimeoutMs());
            } else {
                step.setTimer(barrier, roster.rebalanceTimeoutMs(), this::completeJoin);
            }
        }
        completeJoinIfReady(step);
    }

    /** Stores the leader's assignment and answers the pending SyncGroups. Members that it omits get empty bytes. */
    void completeSync(Step step, Map<String, Bytes> assignments) {
        group.store(step, member -> assignments.getOrDefault(member.id, Bytes.EMPTY));
        for (ClassicMember member : roster.members()) {
            if (member.parkedSync != null) {
                member.answerSync(step, group.syncResponse(member));
                renewSession(step, member);
            }
        }
    }

    /** A session does not expire while the member has a pending request. The response renews the session. */
    void renewSession(Step step, ClassicMember member) {
        step.setTimer(member, member.sessionTimeoutMs, expiry -> {
            if (!member.isParked()) {
                LOG.info(
                        "Group {} dropped {}, which was silent for {} ms.",
                        Printable.of(group.id),
                        Printable.of(member.id),
                        member.sessionTimeoutMs);
                dismiss(expiry, member, ErrorCode.UNKNOWN_MEMBER_ID);
                request(expiry);
            }
        });
    }

    /** Removes a member, and fails its pending requests with the error. */
    void dismiss(Step step, ClassicMember member, ErrorCode error) {
        member.refuseParked(step, error);
        roster.remove(member);
        step.cancelTimer(member);
    }

    /** Cancels every timer, and makes waiting members retry against whichever group has the id by then. */
    void dissolve(Step step) {
        List.copyOf(roster.offeredIds).forEach(id -> withdrawOffer(step, id));
        List.copyOf(roster.members()).forEach(member -> dismiss(step, member, ErrorCode.REBALANCE_IN_PROGRESS));
        step.cancelTimer(barrier);
    }

    /** Remembers an id sent with MEMBER_ID_REQUIRED. Some clients never use theirs, so the oldest is evicted. */
    void offer(Step step, String memberId, int sessionTimeoutMs) {
        if (roster.offeredIds.size() >= MAX_OFFERS) {
            withdrawOffer(step, roster.offeredIds.iterator().next());
        }
        roster.offeredIds.add(memberId);
        roster.awaitedIds.add(memberId);
        var offer = new Offer(group.id, memberId);
        int waitMs = Math.min(OFFER_WAIT_MS, sessionTimeoutMs);
        step.setTimer(offer, waitMs, later -> {
            roster.awaitedIds.remove(memberId);
            later.setTimer(offer, (long) sessionTimeoutMs - waitMs, expiry -> withdrawOffer(expiry, memberId));
            completeJoinIfReady(later);
        });
    }

    /** Returns whether the id was pending. */
    boolean withdrawOffer(Step step, String memberId) {
        boolean offered = roster.offeredIds.remove(memberId);
        if (offered) {
            roster.awaitedIds.remove(memberId);
            step.cancelTimer(new Offer(group.id, memberId));
        }
        return offered;
    }

    void completeJoinIfReady(Step step) {
        if (group.phase == ClassicGroupState.PREPARING_REBALANCE && !gathering && roster.allHaveJoined()) {
            completeJoin(step);
        }
    }

    /** Repeats the initial rebalance delay for as long as new members join during it. */
    private void gather(Step step, int timeLeftMs) {
        int membersBefore = roster.members().size();
        int waitMs = Math.min(initialDelayMs, timeLeftMs);
        step.setTimer(barrier, waitMs, later -> {
            if (roster.members().size() > membersBefore && timeLeftMs > waitMs) {
                gather(later, timeLeftMs - waitMs);
            } else {
                gathering = false;
                completeJoin(later);
            }
        });
    }

    /** Dynamic members that have not rejoined are dropped. Static ones keep their place until their session ends. */
    private void completeJoin(Step step) {
        dismissAll(step, member -> member.parkedJoin == null && member.instanceId == null);
        List<ClassicMember> joined = roster.members().stream()
                .filter(member -> member.parkedJoin != null)
                .toList();
        if (roster.members().isEmpty()) {
            step.cancelTimer(barrier);
            group.generation++;
            group.store(step, member -> Bytes.EMPTY);
        } else if (joined.isEmpty()) {
            step.setTimer(barrier, Math.max(roster.rebalanceTimeoutMs(), MIN_RETRY_MS), this::completeJoin);
        } else {
            startGeneration(step, joined);
        }
    }

    private void startGeneration(Step step, List<ClassicMember> joined) {
        group.phase = ClassicGroupState.COMPLETING_REBALANCE;
        group.generation++;
        group.protocol = roster.electProtocol();
        if (!joined.contains(roster.member(group.leaderId))) {
            group.leaderId = joined.get(0).id;
        }
        for (ClassicMember member : roster.members()) {
            member.owesSync = true;
        }
        for (ClassicMember member : joined) {
            member.answerJoin(step, group.joinResponse(member));
            renewSession(step, member);
        }
        step.setTimer(barrier, roster.rebalanceTimeoutMs(), later -> {
            if (dismissAll(later, member -> member.owesSync)) {
                request(later);
            }
        });
    }

    private boolean dismissAll(Step step, Predicate<ClassicMember> late) {
        List<ClassicMember> members = roster.members().stream().filter(late).toList();
        for (ClassicMember member : members) {
            LOG.info(
                    "Group {} dropped {}, which missed the rebalance.",
                    Printable.of(group.id),
                    Printable.of(member.id));
            dismiss(step, member, ErrorCode.UNKNOWN_MEMBER_ID);
        }
        return !members.isEmpty();
    }
}
