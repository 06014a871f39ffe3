package io.brooklet.coordinator.membership;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Printable;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Validates a request's member id, instance id and member epoch against the group. It changes nothing. */
record MemberValidator<U>(StoredGroupState<?, U> ledger) {
    /** {@code yields} selects the static members that can be replaced without having left first. */
    @Nullable
    Failure refusalOf(MemberHeartbeat<U> beat, int maxSize, Predicate<String> yields) {
        if (!beat.joins()) {
            Failure unknown = identify(beat.memberId(), beat.instanceId());
            return unknown != null || beat.leaves() ? unknown : refusalOfEpoch(beat);
        }
        String predecessor = ledger.memberWith(beat.instanceId());
        if (predecessor != null) {
            return ledger.holding(predecessor).epoch() == MemberHeartbeat.STEP_AWAY || yields.test(predecessor)
                    ? null
                    : new Failure(
                            ErrorCode.UNRELEASED_INSTANCE_ID,
                            "Member " + Printable.of(predecessor)
                                    + " still has this instance id. Stop it first, or wait for its session to end.");
        }
        return ledger.has(beat.memberId()) || ledger.profiles().size() < maxSize
                ? null
                : new Failure(ErrorCode.GROUP_MAX_SIZE_REACHED, "The group has its limit of " + maxSize + " members.");
    }

    @Nullable
    Failure identify(String memberId, @Nullable String instanceId) {
        String holder = ledger.memberWith(instanceId);
        if (holder != null && !holder.equals(memberId)) {
            return new Failure(
                    ErrorCode.FENCED_INSTANCE_ID, "The instance id has passed to member " + Printable.of(holder) + ".");
        }
        return (instanceId == null ? ledger.has(memberId) : holder != null)
                ? null
                : new Failure(ErrorCode.UNKNOWN_MEMBER_ID, "The group has no member " + Printable.of(memberId) + ".");
    }

    /**
     * A commit races with the heartbeats that bump the member epoch. An older epoch is accepted for a unit that the
     * member has owned ever since that epoch.
     */
    boolean hasHeldSince(String memberId, int epoch, U unit) {
        CurrentAssignment<U> holding = ledger.holding(memberId);
        Integer since = holding.assigned().getOrDefault(unit, holding.revoking().get(unit));
        return epoch > 0 && epoch < holding.epoch() && since != null && since <= epoch;
    }

    /** A member that missed a response may send its previous epoch, if it owns nothing outside its assignment. */
    private @Nullable Failure refusalOfEpoch(MemberHeartbeat<U> beat) {
        CurrentAssignment<U> holding = ledger.holding(beat.memberId());
        Set<U> owned = beat.owned();
        if (beat.epoch() == holding.epoch()
                || (beat.epoch() == holding.previousEpoch()
                        && owned != null
                        && holding.units().containsAll(owned))) {
            return null;
        }
        return new Failure(
                ErrorCode.FENCED_MEMBER_EPOCH,
                "The member's epoch is " + holding.epoch() + ", not " + beat.epoch()
                        + ". It must give up what it has, and join again.");
    }
}
