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
    public final StoredGroupState<M, U> ledger;
    public final MemberTimers watches;

    private final MemberValidator<U> admission;

    /** The member's assignment after a heartbeat, and whether the response must include it. */
    public record Outcome<U>(CurrentAssignment<U> holding, boolean isNews) {}

    protected EpochGroup(StoredGroupState<M, U> ledger) {
        this.ledger = ledger;
        admission = new MemberValidator<>(ledger);
        watches = new MemberTimers(ledger.groupId(), (step, memberId) -> drop(step, List.of(memberId)));
    }

    /** The group type, which is also the protocol type. */
    protected abstract String type();

    public abstract GroupTimingSettings timing();

    protected abstract int rebalanceTimeoutMs(M profile);

    /** Whether the change of metadata needs a new target assignment. {@code before} is null for a new member. */
    protected abstract boolean mattersToTarget(@Nullable M before, M after);

    /** A hash of all that the target assignment depends on outside the group, or 0 if there is nothing. */
    protected abstract long topicsHash();

    /** The target assignment by member id. A member that is left out gets nothing. */
    protected abstract Map<String, ? extends Set<U>> computeTarget();

    protected abstract String clientIdOf(M profile);

    /** The partitions that a unit's owner reads. */
    protected abstract List<TopicPartition> partitionsReadBy(U unit);

    /** The units whose owner reads the partition. */
    protected abstract List<U> unitsReading(TopicPartition partition);

    protected int sessionTimeoutMs(M profile) {
        return timing().sessionTimeoutMs();
    }

    /** Whether the member uses the classic protocol. */
    protected boolean isClassic(String memberId) {
        return false;
    }

    /** Whether no other member's ownership keeps this member from taking the unit. */
    public boolean isFree(U unit, String memberId) {
        return ledger.holdersOf(unit).stream().allMatch(memberId::equals);
    }

    /** Whether a member may take a unit at once, because it is revoking the given ones. */
    protected boolean comesWithRevoking(U unit, Set<U> revoking) {
        return false;
    }

    /** Drops whatever is kept in memory for a member that is gone. */
    protected void forget(String memberId) {}

    /** Whether the assignment interval allows a new target assignment now. */
    protected boolean mayAssign(Step step) {
        long ageMs = step.ageMs(ledger.targetTimeMs());
        return ageMs < 0 || ageMs >= timing().assignmentIntervalMs();
    }

    /** The heartbeat's error, or null if it is valid. */
    public final @Nullable Failure refusalOf(MemberHeartbeat<U> beat) {
        return admission.refusalOf(beat, timing().maxSize(), this::isClassic);
    }

    public final @Nullable Failure identify(String memberId, @Nullable String instanceId) {
        return admission.identify(memberId, instanceId);
    }

    /** The metadata that a heartbeat updates. A returning static member starts from that of the member it replaces. */
    public final M profileBefore(MemberHeartbeat<U> beat, M blank) {
        return ledger.profiles()
                .getOrDefault(requireNonNullElse(ledger.memberWith(beat.instanceId()), beat.memberId()), blank);
    }

    /** Applies a validated heartbeat that joins or stays in the group. */
    public final Outcome<U> advance(Step step, MemberHeartbeat<U> beat, M profile) {
        String memberId = beat.memberId();
        String predecessor = beat.joins() ? ledger.memberWith(beat.instanceId()) : null;
        M before = ledger.profiles().get(requireNonNullElse(predecessor, memberId));
        if (predecessor != null && !predecessor.equals(memberId)) {
            takeOver(step, predecessor, memberId);
        }
        if (!profile.equals(ledger.profiles().get(memberId))) {
            ledger.putProfile(step, memberId, profile);
        }
        refresh(step, mattersToTarget(before, profile));
        if (ledger.targetEpoch() < ledger.epoch() && mayAssign(step)) {
            assign(step);
        }
        CurrentAssignment<U> old = ledger.holding(memberId);
        CurrentAssignment<U> next = new AssignmentReconciler<>(
                        ledger.targetEpoch(),
                        ledger.target(memberId),
                        unit -> isFree(unit, memberId),
                        this::comesWithRevoking)
                .next(old, beat);
        if (!next.equals(old)) {
            ledger.putHolding(step, memberId, next);
            watches.clearDeadline(step, memberId);
        }
        watch(step, memberId);
        return new Outcome<>(
                next,
                beat.joins() || beat.epoch() != old.epoch() || !next.units().equals(old.units()));
    }

    /** Applies a validated heartbeat that leaves the group, permanently or as a static member that will return. */
    public final void leave(Step step, MemberHeartbeat<U> beat) {
        if (beat.epoch() == MemberHeartbeat.LEAVE) {
            drop(step, List.of(beat.memberId()));
        } else {
            ledger.putHolding(
                    step, beat.memberId(), ledger.holding(beat.memberId()).carriedTo(MemberHeartbeat.STEP_AWAY));
            watches.clearDeadline(step, beat.memberId());
        }
    }

    /** LeaveGroup, from a classic member or from an administrator, who may name a static member by its instance id alone. */
    public final LeaveGroupResponse evict(Step step, List<MemberIdentity> leavers) {
        var gone = new LinkedHashSet<String>();
        var results = new ArrayList<MemberResponse>();
        for (MemberIdentity leaver : leavers) {
            String memberId = leaver.memberId().isEmpty()
                    ? requireNonNullElse(ledger.memberWith(leaver.groupInstanceId()), "")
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
    public final void refresh(Step step, boolean anyway) {
        long topicsHash = topicsHash();
        if (anyway || topicsHash != ledger.topicsHash()) {
            ledger.putEpoch(step, ledger.epoch() + 1, topicsHash);
        }
    }

    /** The next heartbeat computes the new target assignment. An empty group needs none. */
    protected void afterMembersLeft(Step step) {
        refresh(step, true);
        if (isEmpty()) {
            ledger.putTargetEpoch(step, step.nowMs());
        }
    }

    protected void replay(StoredRecord record) {
        ledger.replay(record);
    }

    /** The group state, as Kafka's APIs spell it. */
    public String state() {
        if (isEmpty()) {
            return "Empty";
        }
        if (ledger.targetEpoch() < ledger.epoch()) {
            return "Assigning";
        }
        return isReconciled() ? "Stable" : "Reconciling";
    }

    /** Whether every member owns its whole target assignment for the group epoch. */
    public final boolean isReconciled() {
        return ledger.profiles().keySet().stream()
                .map(ledger::holding)
                .allMatch(holding -> holding.progress() == MemberState.STABLE && holding.epoch() == ledger.epoch());
    }

    @Override
    public final String id() {
        return ledger.groupId();
    }

    @Override
    public final ListedGroup listing() {
        return new ListedGroup(id(), type(), state(), type());
    }

    @Override
    public final List<MemberView> readers() {
        var readers = new ArrayList<MemberView>();
        ledger.profiles().forEach((memberId, profile) -> {
            var partitions = new TreeSet<TopicPartition>();
            ledger.holding(memberId).units().forEach(unit -> partitions.addAll(partitionsReadBy(unit)));
            readers.add(new MemberView(memberId, clientIdOf(profile), partitions));
        });
        return readers;
    }

    @Override
    public final boolean expire(Step step, String memberId) {
        boolean isMember = ledger.has(memberId);
        if (isMember) {
            drop(step, List.of(memberId));
        }
        return isMember;
    }

    @Override
    public final boolean isEmpty() {
        return ledger.profiles().isEmpty();
    }

    @Override
    public boolean isDeserted() {
        return isEmpty();
    }

    @Override
    public final boolean isSettled() {
        return true;
    }

    @Override
    public final long emptySinceMs() {
        return ledger.targetTimeMs();
    }

    @Override
    public ErrorCode checkCommit(Step step, CommitAttempt commit) {
        String memberId = commit.memberId();
        if ((commit.epoch() < 0 && isEmpty()) || commit.isAnonymousTransaction()) {
            return ErrorCode.NONE;
        }
        if (!ledger.has(memberId)) {
            return ErrorCode.UNKNOWN_MEMBER_ID;
        }
        if (!commit.knowsEpochs() && !commit.transactional() && !isClassic(memberId)) {
            return ErrorCode.UNSUPPORTED_VERSION;
        }
        if (commit.epoch() == ledger.holding(memberId).epoch() || hasHeldAll(commit)) {
            return ErrorCode.NONE;
        }
        return commit.knowsEpochs() && !isClassic(memberId)
                ? ErrorCode.STALE_MEMBER_EPOCH
                : ErrorCode.ILLEGAL_GENERATION;
    }

    @Override
    public final ErrorCode checkFetch(@Nullable String memberId, int memberEpoch) {
        if (memberId == null && memberEpoch < 0) {
            return ErrorCode.NONE;
        }
        if (memberId == null || !ledger.has(memberId)) {
            return ErrorCode.UNKNOWN_MEMBER_ID;
        }
        return memberEpoch == ledger.holding(memberId).epoch() ? ErrorCode.NONE : ErrorCode.STALE_MEMBER_EPOCH;
    }

    @Override
    public ErrorCode checkOffsetDeletion() {
        return ErrorCode.NONE;
    }

    /** Gives each member a full session timeout to send its next heartbeat. */
    @Override
    public final void onLoaded(Step step) {
        ledger.profiles().keySet().forEach(memberId -> watch(step, memberId));
    }

    @Override
    public void delete(Step step) {
        List.copyOf(ledger.profiles().keySet()).forEach(memberId -> remove(step, memberId));
        ledger.deleteGroup(step);
    }

    private boolean hasHeldAll(CommitAttempt commit) {
        for (TopicPartition partition : commit.partitions()) {
            if (unitsReading(partition).stream()
                    .noneMatch(unit -> admission.hasHeldSince(commit.memberId(), commit.epoch(), unit))) {
                return false;
            }
        }
        return true;
    }

    private void assign(Step step) {
        Map<String, ? extends Set<U>> computed = computeTarget();
        for (String memberId : ledger.profiles().keySet()) {
            Set<U> target = computed.get(memberId);
            target = target != null ? target : Set.of();
            if (!target.equals(ledger.target(memberId))) {
                ledger.putTarget(step, memberId, target);
            }
        }
        ledger.putTargetEpoch(step, step.nowMs());
    }

    /** A static member that returns under a new member id keeps its assignment, without a rebalance. */
    private void takeOver(Step step, String predecessor, String memberId) {
        Set<U> target = ledger.target(predecessor);
        CurrentAssignment<U> holding = ledger.holding(predecessor);
        remove(step, predecessor);
        ledger.putTarget(step, memberId, target);
        ledger.putHolding(step, memberId, holding.carriedTo(MemberHeartbeat.JOIN));
    }

    private void watch(Step step, String memberId) {
        M profile = ledger.profile(memberId);
        watches.renewSession(step, memberId, sessionTimeoutMs(profile));
        if (ledger.holding(memberId).progress() == MemberState.UNREVOKED) {
            watches.startDeadline(step, memberId, rebalanceTimeoutMs(profile));
        }
    }

    private void drop(Step step, Collection<String> memberIds) {
        memberIds.forEach(memberId -> remove(step, memberId));
        afterMembersLeft(step);
    }

    private void remove(Step step, String memberId) {
        ledger.deleteMember(step, memberId);
        watches.clear(step, memberId);
        forget(memberId);
    }
}
