package io.brooklet.coordinator.membership;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.membership.CurrentAssignment.MemberState;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.api.LeaveGroupRequest.MemberIdentity;
import io.brooklet.wire.api.LeaveGroupResponse;
import io.brooklet.wire.api.LeaveGroupResponse.MemberResponse;
import io.brooklet.wire.api.ListGroupsResponse.ListedGroup;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The base of consumer, Streams and share groups, whose assignment the broker computes. It implements joining, leaving,
 * epochs, timers and reconciliation. A subclass defines the units and computes the target assignment.
 *
 * @param <M> the member metadata that heartbeats carry
 * @param <U> the unit of assignment, a partition or a task, which must be {@link Comparable}
 */
public abstract class EpochGroup<M, U> implements Group {
    public final StoredGroupState<M, U> stored;
    public final MemberTimers timers;

    private final MemberValidator<U> validator;

    /**
     * The member's assignment after a heartbeat.
     *
     * @param changed whether the response must include it
     * @param missed whether the member sent an old epoch, and so may have missed the response that included it
     */
    public record Outcome<U>(CurrentAssignment<U> assignment, boolean changed, boolean missed) {}

    protected EpochGroup(StoredGroupState<M, U> stored) {
        this.stored = stored;
        validator = new MemberValidator<>(stored);
        timers = new MemberTimers(stored.groupId(), (step, memberId) -> drop(step, List.of(memberId)));
    }

    /** The group type, which is also the protocol type. */
    protected abstract String type();

    public abstract GroupTimingSettings timing();

    protected abstract int rebalanceTimeoutMs(M metadata);

    /** Whether the change of metadata needs a new target assignment. {@code before} is null for a new member. */
    protected abstract boolean needsNewTarget(@Nullable M before, M after);

    /** A hash of all that the target assignment depends on outside the group, or 0 if there is nothing. */
    protected abstract long topicsHash();

    /** The target assignment by member id. A member that is left out gets nothing. */
    protected abstract Map<String, ? extends Set<U>> computeTarget();

    protected abstract String clientIdOf(M metadata);

    /** The partitions that a unit's owner reads. */
    protected abstract List<TopicPartition> partitionsReadBy(U unit);

    /** The units whose owner reads the partition. */
    protected abstract List<U> unitsReading(TopicPartition partition);

    protected int sessionTimeoutMs(M metadata) {
        return timing().sessionTimeoutMs();
    }

    protected boolean isClassic(String memberId) {
        return false;
    }

    /** Whether no other member's ownership keeps this member from taking the unit. */
    public boolean isFree(U unit, String memberId) {
        return stored.ownersOf(unit).stream().allMatch(memberId::equals);
    }

    protected boolean isReplacingPattern() {
        return false;
    }

    protected boolean changesSubscription(M before, M after) {
        return !before.equals(after);
    }

    protected boolean isSubscribed(U unit, String memberId) {
        return true;
    }

    /** Whether a member may take a unit at once, because it is revoking the given ones. */
    protected boolean comesWithRevoking(U unit, Set<U> revoking) {
        return false;
    }

    /** Drops whatever is kept in memory for a member that is gone. */
    protected void forget(String memberId) {}

    /** Whether the assignment interval allows a new target assignment now. */
    protected boolean mayAssign(Step step) {
        long ageMs = step.ageMs(stored.targetTimeMs());
        return ageMs < 0 || ageMs >= timing().assignmentIntervalMs();
    }

    public final int heartbeatIntervalMs() {
        return timing().heartbeatIntervalMs(stored.members().size());
    }

    /** The heartbeat's error, or null if it is valid. */
    public final @Nullable Failure validate(MemberHeartbeat<U> heartbeat) {
        return validator.validate(heartbeat, timing().maxSize(), this::isClassic);
    }

    public final @Nullable Failure identify(String memberId, @Nullable String instanceId) {
        return validator.identify(memberId, instanceId);
    }

    /** The metadata that a heartbeat updates. A returning static member starts from that of the member it replaces. */
    public final M metadataBefore(MemberHeartbeat<U> heartbeat, M blank) {
        return stored.members()
                .getOrDefault(
                        requireNonNullElse(stored.memberWith(heartbeat.instanceId()), heartbeat.memberId()), blank);
    }

    /** Applies a validated heartbeat that joins or stays in the group. */
    public final Outcome<U> advance(Step step, MemberHeartbeat<U> heartbeat, M metadata) {
        String memberId = heartbeat.memberId();
        String predecessor = heartbeat.joins() ? stored.memberWith(heartbeat.instanceId()) : null;
        M before = stored.members().get(requireNonNullElse(predecessor, memberId));
        if (predecessor != null && !predecessor.equals(memberId)) {
            takeOver(step, predecessor, memberId);
        }
        if (!metadata.equals(stored.members().get(memberId))) {
            stored.putMetadata(step, memberId, metadata);
        }
        maybeBumpEpoch(step, needsNewTarget(before, metadata));
        if (stored.targetEpoch() < stored.epoch() && mayAssign(step)) {
            assign(step);
        }
        boolean changesSubscription = before != null && changesSubscription(before, metadata);
        CurrentAssignment<U> old = stored.assignment(memberId);
        CurrentAssignment<U> next = new AssignmentReconciler<>(
                        stored.targetEpoch(),
                        stored.target(memberId),
                        unit -> !changesSubscription || isSubscribed(unit, memberId),
                        unit -> isFree(unit, memberId),
                        this::comesWithRevoking)
                .next(old, heartbeat);
        if (!next.equals(old)) {
            stored.putAssignment(step, memberId, next);
            timers.clearDeadline(step, memberId);
        }
        startTimers(step, memberId);
        return new Outcome<>(
                next, heartbeat.joins() || !next.units().equals(old.units()), heartbeat.epoch() != old.epoch());
    }

    /** Applies a validated heartbeat that leaves the group, permanently or as a static member that will return. */
    public final void leave(Step step, MemberHeartbeat<U> heartbeat) {
        if (heartbeat.epoch() == MemberHeartbeat.LEAVE) {
            drop(step, List.of(heartbeat.memberId()));
        } else {
            stored.putAssignment(
                    step,
                    heartbeat.memberId(),
                    stored.assignment(heartbeat.memberId()).afterStaticLeave());
            timers.clearDeadline(step, heartbeat.memberId());
        }
    }

    /** LeaveGroup, from a classic member or from an administrator, who may name a static member by its instance id alone. */
    public final LeaveGroupResponse evict(Step step, List<MemberIdentity> leavers) {
        var gone = new LinkedHashSet<String>();
        var results = new ArrayList<MemberResponse>();
        for (MemberIdentity leaver : leavers) {
            String memberId = leaver.memberId().isEmpty()
                    ? requireNonNullElse(stored.memberWith(leaver.groupInstanceId()), "")
                    : leaver.memberId();
            ErrorCode error = Failure.codeOf(identify(memberId, leaver.groupInstanceId()));
            if (error == ErrorCode.NONE) {
                gone.add(memberId);
            }
            results.add(new MemberResponse(leaver.memberId(), leaver.groupInstanceId(), error));
        }
        if (!gone.isEmpty()) {
            drop(step, gone);
        }
        return LeaveGroupResponse.DEFAULT.withMembers(results);
    }

    /** Bumps the group epoch if {@code force} is set or the topics have changed. */
    public final void maybeBumpEpoch(Step step, boolean force) {
        long topicsHash = topicsHash();
        if (force || (topicsHash != stored.topicsHash() && !isReplacingPattern())) {
            stored.putEpoch(step, stored.epoch() + 1, topicsHash);
        }
    }

    /** The next heartbeat computes the new target assignment. An empty group needs none. */
    protected void afterMembersLeft(Step step) {
        maybeBumpEpoch(step, true);
        if (isEmpty()) {
            stored.putTargetEpoch(step, step.nowMs());
        }
    }

    protected void replay(StoredRecord record) {
        stored.replay(record);
    }

    /** The group state, as Kafka's APIs spell it. */
    public String state() {
        if (isEmpty()) {
            return "Empty";
        }
        if (stored.targetEpoch() < stored.epoch()) {
            return "Assigning";
        }
        return isReconciled() ? "Stable" : "Reconciling";
    }

    /** Whether every member owns its whole target assignment for the group epoch. */
    public final boolean isReconciled() {
        return stored.members().keySet().stream()
                .map(stored::assignment)
                .allMatch(
                        assignment -> assignment.state() == MemberState.STABLE && assignment.epoch() == stored.epoch());
    }

    @Override
    public final String id() {
        return stored.groupId();
    }

    @Override
    public final ListedGroup listing() {
        return new ListedGroup(id(), type(), state(), type());
    }

    @Override
    public final List<MemberView> memberViews() {
        var memberViews = new ArrayList<MemberView>();
        stored.members().forEach((memberId, metadata) -> {
            var partitions = new TreeSet<TopicPartition>();
            stored.assignment(memberId).units().forEach(unit -> partitions.addAll(partitionsReadBy(unit)));
            memberViews.add(new MemberView(memberId, clientIdOf(metadata), partitions));
        });
        return memberViews;
    }

    @Override
    public final boolean expire(Step step, String memberId) {
        boolean isMember = stored.has(memberId);
        if (isMember) {
            drop(step, List.of(memberId));
        }
        return isMember;
    }

    @Override
    public final boolean isEmpty() {
        return stored.members().isEmpty();
    }

    @Override
    public boolean isUnused() {
        return isEmpty();
    }

    @Override
    public final boolean hasStableSubscriptions() {
        return true;
    }

    /** As in Kafka, the retention of its offsets runs from their commit. */
    @Override
    public final long emptySinceMs() {
        return 0;
    }

    @Override
    public ErrorCode checkCommit(Step step, CommitAttempt commit) {
        String memberId = commit.memberId();
        if ((commit.epoch() < 0 && isEmpty()) || commit.isAnonymousTransaction()) {
            return ErrorCode.NONE;
        }
        if (!stored.has(memberId)) {
            return ErrorCode.UNKNOWN_MEMBER_ID;
        }
        if (!commit.knowsEpochs() && !commit.transactional() && !isClassic(memberId)) {
            return ErrorCode.UNSUPPORTED_VERSION;
        }
        if (commit.epoch() == stored.assignment(memberId).epoch() || hasOwnedAll(commit)) {
            return ErrorCode.NONE;
        }
        return commit.knowsEpochs() && !isClassic(memberId)
                ? ErrorCode.STALE_MEMBER_EPOCH
                : ErrorCode.ILLEGAL_GENERATION;
    }

    @Override
    public ErrorCode checkFetch(@Nullable String memberId, int memberEpoch) {
        if (memberId == null && memberEpoch < 0) {
            return ErrorCode.NONE;
        }
        if (memberId == null || !stored.has(memberId)) {
            return ErrorCode.UNKNOWN_MEMBER_ID;
        }
        return memberEpoch == stored.assignment(memberId).epoch() ? ErrorCode.NONE : ErrorCode.STALE_MEMBER_EPOCH;
    }

    @Override
    public ErrorCode checkOffsetDeletion() {
        return ErrorCode.NONE;
    }

    /** Gives each member a full session timeout to send its next heartbeat. */
    @Override
    public final void onLoaded(Step step) {
        stored.members().keySet().forEach(memberId -> startTimers(step, memberId));
    }

    @Override
    public void delete(Step step) {
        List.copyOf(stored.members().keySet()).forEach(memberId -> remove(step, memberId));
        stored.deleteGroup(step);
    }

    private boolean hasOwnedAll(CommitAttempt commit) {
        return commit.partitions().stream()
                .allMatch(partition -> unitsReading(partition).stream()
                        .anyMatch(unit -> validator.hasOwnedSince(commit.memberId(), commit.epoch(), unit)));
    }

    private void assign(Step step) {
        Map<String, ? extends Set<U>> computed = computeTarget();
        for (String memberId : stored.members().keySet()) {
            Set<U> target = computed.get(memberId);
            target = target != null ? target : Set.of();
            if (!target.equals(stored.target(memberId))) {
                stored.putTarget(step, memberId, target);
            }
        }
        stored.putTargetEpoch(step, step.nowMs());
    }

    /** A static member that returns under a new member id keeps its assignment, without a rebalance. */
    public final void takeOver(Step step, String predecessor, String memberId) {
        Set<U> target = stored.target(predecessor);
        CurrentAssignment<U> assignment = stored.assignment(predecessor);
        remove(step, predecessor);
        stored.putTarget(step, memberId, target);
        stored.putAssignment(step, memberId, assignment.forReplacement());
    }

    private void startTimers(Step step, String memberId) {
        M metadata = stored.metadata(memberId);
        timers.renewSession(step, memberId, sessionTimeoutMs(metadata));
        if (stored.assignment(memberId).state() == MemberState.UNREVOKED) {
            timers.startDeadline(step, memberId, rebalanceTimeoutMs(metadata));
        }
    }

    private void drop(Step step, Collection<String> memberIds) {
        memberIds.forEach(memberId -> remove(step, memberId));
        afterMembersLeft(step);
    }

    private void remove(Step step, String memberId) {
        stored.deleteMember(step, memberId);
        timers.clear(step, memberId);
        forget(memberId);
    }
}
