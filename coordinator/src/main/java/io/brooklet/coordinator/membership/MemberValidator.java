package io.brooklet.coordinator.membership;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Printable;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Validates a request's member id, instance id and member epoch against the group. It changes nothing. */
record MemberValidator<U>(StoredGroupState<?, U> stored) {
    /** {@code replaceable} selects the static members that can be replaced without having left first. */
    @Nullable
    Failure validate(MemberHeartbeat<U> heartbeat, int maxSize, Predicate<String> replaceable) {
        if (!heartbeat.joins()) {
            Failure unknown = identify(heartbeat.memberId(), heartbeat.instanceId());
            return unknown != null || heartbeat.leaves() ? unknown : validateEpoch(heartbeat);
        }
        String predecessor = stored.memberWith(heartbeat.instanceId());
        if (predecessor != null) {
            return stored.assignment(predecessor).epoch() == MemberHeartbeat.LEAVE_STATIC
                            || replaceable.test(predecessor)
                    ? null
                    : new Failure(
                            ErrorCode.UNRELEASED_INSTANCE_ID,
                            "Member " + Printable.of(predecessor)
                                    + " still has this instance id. Stop it first, or wait for its session to end.");
        }
        return stored.has(heartbeat.memberId()) || stored.members().size() < maxSize
                ? null
                : new Failure(ErrorCode.GROUP_MAX_SIZE_REACHED, "The group has its limit of " + maxSize + " members.");
    }

    @Nullable
    Failure identify(String memberId, @Nullable String instanceId) {
        String owner = stored.memberWith(instanceId);
        if (owner != null && !owner.equals(memberId)) {
            return new Failure(
                    ErrorCode.FENCED_INSTANCE_ID, "The instance id has passed to member " + Printable.of(owner) + ".");
        }
        return (instanceId == null ? stored.has(memberId) : owner != null)
                ? null
                : new Failure(ErrorCode.UNKNOWN_MEMBER_ID, "The group has no member " + Printable.of(memberId) + ".");
    }

    /**
     * A commit races with the heartbeats that bump the member epoch. An older epoch is accepted for a unit that the
     * member has owned ever since that epoch.
     */
    boolean hasOwnedSince(String memberId, int epoch, U unit) {
        CurrentAssignment<U> assignment = stored.assignment(memberId);
        Integer since =
                assignment.assigned().getOrDefault(unit, assignment.revoking().get(unit));
        return epoch > 0 && epoch < assignment.epoch() && since != null && since <= epoch;
    }

    /** A member that missed a response may send its previous epoch, if it owns nothing outside its assignment. */
    private @Nullable Failure validateEpoch(MemberHeartbeat<U> heartbeat) {
        CurrentAssignment<U> assignment = stored.assignment(heartbeat.memberId());
        Set<U> owned = heartbeat.owned();
        if (heartbeat.epoch() == assignment.epoch()
                || (heartbeat.epoch() == assignment.previousEpoch()
                        && owned != null
                        && assignment.units().containsAll(owned))) {
            return null;
        }
        return new Failure(
                ErrorCode.FENCED_MEMBER_EPOCH,
                "The member's epoch is " + assignment.epoch() + ", not " + heartbeat.epoch()
                        + ". It must give up what it has, and join again.");
    }
}
