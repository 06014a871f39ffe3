package io.brooklet.coordinator.classic;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.membership.CommitAttempt;
import io.brooklet.coordinator.membership.Group;
import io.brooklet.coordinator.membership.MemberView;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.WireReader;
import io.brooklet.wire.api.ConsumerProtocolAssignment;
import io.brooklet.wire.api.ConsumerProtocolSubscription;
import io.brooklet.wire.api.DescribeGroupsResponse.DescribedGroup;
import io.brooklet.wire.api.DescribeGroupsResponse.DescribedGroupMember;
import io.brooklet.wire.api.JoinGroupResponse;
import io.brooklet.wire.api.JoinGroupResponse.JoinGroupResponseMember;
import io.brooklet.wire.api.ListGroupsResponse.ListedGroup;
import io.brooklet.wire.api.SyncGroupResponse;
import io.brooklet.wire.stored.GroupMetadataKey;
import io.brooklet.wire.stored.GroupMetadataValue;
import io.brooklet.wire.stored.GroupMetadataValue.MemberMetadata;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A group of the classic protocol: its last stored generation, its live members and any rebalance in progress. */
public final class ClassicGroup implements Group {
    public static final String TYPE = "classic";
    private static final String CONSUMER_PROTOCOL_TYPE = "consumer";

    /** The newest layout without tagged fields, which is the one that Kafka writes. */
    private static final short STORED_VERSION = 3;

    final String id;
    final ClassicMemberRegistry registry = new ClassicMemberRegistry();
    final Rebalance rebalance;

    // Changed only by replay.
    private GroupMetadataValue stored =
            GroupMetadataValue.DEFAULT.withProtocol(null).withLeader(null);

    // These start from what is stored, and run ahead of it during a rebalance.
    private final Map<String, Bytes> assignments = new HashMap<>();
    ClassicGroupState state = ClassicGroupState.EMPTY;
    int generation;
    String protocolType = "";
    String protocol = "";
    String leaderId = "";
    /** Whether a generation after the stored one ended before its leader had assigned anything. */
    boolean syncWasInterrupted;

    /** The members' subscriptions as the current generation began. What a member joins with counts from the next. */
    private List<Bytes> subscriptions = List.of();

    ClassicGroup(String id, ClassicSettings settings) {
        this.id = id;
        rebalance = new Rebalance(this, settings);
    }

    void replay(GroupMetadataValue value) {
        stored = value;
        syncWasInterrupted = false;
        assignments.clear();
        value.members().forEach(member -> assignments.put(member.memberId(), member.assignment()));
        state = value.members().isEmpty() ? ClassicGroupState.EMPTY : ClassicGroupState.STABLE;
        generation = value.generation();
        protocolType = value.protocolType();
        protocol = requireNonNullElse(value.protocol(), "");
        leaderId = requireNonNullElse(value.leader(), "");
    }

    /** Restores the stored members, and gives each a full session timeout to send its next heartbeat. */
    @Override
    public void onLoaded(Step step) {
        for (MemberMetadata metadata : stored.members()) {
            ClassicMember member = ClassicMember.restore(metadata, protocol);
            registry.add(member);
            rebalance.renewSession(step, member);
        }
        noteSubscriptions();
    }

    void noteSubscriptions() {
        subscriptions = registry.members().stream()
                .map(member -> member.metadata(protocol))
                .toList();
    }

    /** Stores the current generation, which makes the group Stable, or Empty if it has no members. */
    void store(Step step, Function<ClassicMember, Bytes> assignmentOf) {
        List<MemberMetadata> members = registry.members().stream()
                .map(member -> member.toStored(protocol, assignmentOf.apply(member)))
                .toList();
        boolean empty = members.isEmpty();
        var value = new GroupMetadataValue(
                protocolType, generation, empty ? null : protocol, empty ? null : leaderId, step.nowMs(), members);
        step.append(StoredRecord.of(GroupMetadataKey.KEY, new GroupMetadataKey(id), STORED_VERSION, value));
    }

    Bytes assignmentOf(ClassicMember member) {
        return assignments.getOrDefault(member.id, Bytes.EMPTY);
    }

    void passAssignment(ClassicMember predecessor, ClassicMember successor) {
        assignments.put(successor.id, requireNonNullElse(assignments.remove(predecessor.id), Bytes.EMPTY));
    }

    /** The member that sent a request, or an error if it is unknown, fenced or in another generation. */
    Result<ClassicMember> identify(String memberId, @Nullable String instanceId, int requestGeneration) {
        return registry.identify(memberId, instanceId)
                .flatMap(member -> requestGeneration == generation
                        ? Result.ok(member)
                        : Result.failed(ErrorCode.ILLEGAL_GENERATION, "The group is in another generation."));
    }

    /** The JoinGroup response for the current generation. Only the leader's lists the members. */
    JoinGroupResponse joinResponse(ClassicMember member) {
        List<JoinGroupResponseMember> members = !member.id.equals(leaderId)
                ? List.of()
                : registry.members().stream()
                        .map(each -> new JoinGroupResponseMember(each.id, each.instanceId, each.metadata(protocol)))
                        .toList();
        return JoinGroupResponse.DEFAULT
                .withGenerationId(generation)
                .withProtocolType(protocolType)
                .withProtocolName(protocol)
                .withLeader(leaderId)
                .withMemberId(member.id)
                .withMembers(members);
    }

    SyncGroupResponse syncResponse(ClassicMember member) {
        return SyncGroupResponse.DEFAULT
                .withProtocolType(protocolType)
                .withProtocolName(protocol)
                .withAssignment(assignmentOf(member));
    }

    /** Takes over the members of a downgraded consumer group, as a generation whose assignment is complete. */
    void adopt(Step step, int adoptedGeneration, List<MigratingMember> migratingMembers) {
        var adopted = new HashMap<String, Bytes>();
        for (MigratingMember migrating : migratingMembers) {
            ClassicMember member = ClassicMember.of(migrating);
            registry.add(member);
            rebalance.renewSession(step, member);
            adopted.put(member.id, migrating.assignment());
        }
        generation = adoptedGeneration;
        protocolType = CONSUMER_PROTOCOL_TYPE;
        protocol = registry.electProtocol();
        leaderId = migratingMembers.get(0).id();
        noteSubscriptions();
        store(step, member -> adopted.getOrDefault(member.id, Bytes.EMPTY));
    }

    /** Makes the members that wait for a JoinGroup or a SyncGroup response join again. */
    public void interruptRebalance(Step step) {
        for (ClassicMember member : registry.members()) {
            if (member.hasPendingRequest()) {
                member.failPendingRequests(step, ErrorCode.REBALANCE_IN_PROGRESS);
                rebalance.renewSession(step, member);
            }
        }
    }

    public List<MigratingMember> migratingMembers() {
        return registry.members().stream()
                .map(member -> member.toMigrating(assignmentOf(member)))
                .toList();
    }

    public int generation() {
        return generation;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public List<MemberView> memberViews() {
        return registry.members().stream()
                .map(member -> new MemberView(member.id, member.clientId, partitionsOf(member)))
                .toList();
    }

    /** Empty during a rebalance, or if the assignment is not in the consumer protocol's format. */
    private Set<TopicPartition> partitionsOf(ClassicMember member) {
        if (!hasStableSubscriptions()) {
            return Set.of();
        }
        try {
            var in = new WireReader(assignmentOf(member).asBuffer());
            in.int16(); // Every version starts with the fields of the first.
            var partitions = new TreeSet<TopicPartition>();
            for (var topic : ConsumerProtocolAssignment.read(in, 0).assignedPartitions()) {
                topic.partitions().forEach(index -> partitions.add(new TopicPartition(topic.topic(), index)));
            }
            return partitions;
        } catch (MalformedException notAnAssignment) {
            return Set.of();
        }
    }

    @Override
    public boolean expire(Step step, String memberId) {
        ClassicMember member = registry.member(memberId);
        if (member != null) {
            rebalance.removeMember(step, member, ErrorCode.UNKNOWN_MEMBER_ID);
            rebalance.request(step);
        } else if (rebalance.removePendingMember(step, memberId)) {
            rebalance.completeJoinIfReady(step);
        }
        return member != null;
    }

    @Override
    public void rebalance(Step step) {
        if (state == ClassicGroupState.STABLE) {
            rebalance.request(step);
        }
    }

    @Override
    public boolean isEmpty() {
        return state == ClassicGroupState.EMPTY;
    }

    @Override
    public boolean isUnused() {
        return isEmpty() && registry.pendingIds.isEmpty();
    }

    @Override
    public boolean hasStableSubscriptions() {
        return state == ClassicGroupState.STABLE && usesConsumerProtocol();
    }

    @Override
    public boolean hasKnownSubscriptions() {
        return !isEmpty() && usesConsumerProtocol() && !subscriptions.isEmpty();
    }

    @Override
    public long emptySinceMs() {
        return stored.currentStateTimestamp();
    }

    @Override
    public void delete(Step step) {
        rebalance.cancel(step);
        step.append(StoredRecord.tombstone(GroupMetadataKey.KEY, new GroupMetadataKey(id)));
    }

    /** A commit from outside the group is allowed while the group is empty. */
    @Override
    public ErrorCode checkCommit(Step step, CommitAttempt commit) {
        if ((commit.epoch() < 0 && isEmpty()) || commit.isAnonymousTransaction()) {
            return ErrorCode.NONE;
        }
        Result<ClassicMember> sender = identify(commit.memberId(), commit.instanceId(), commit.epoch());
        return commit.transactional()
                ? sender.errorCode()
                : sender.fold(
                        member -> {
                            if (state == ClassicGroupState.COMPLETING_REBALANCE) {
                                return ErrorCode.REBALANCE_IN_PROGRESS;
                            }
                            rebalance.renewSession(step, member);
                            return ErrorCode.NONE;
                        },
                        Failure::code);
    }

    @Override
    public ErrorCode checkFetch(@Nullable String memberId, int memberEpoch) {
        return ErrorCode.NONE;
    }

    @Override
    public ErrorCode checkOffsetDeletion() {
        return isEmpty() || usesConsumerProtocol() ? ErrorCode.NONE : ErrorCode.NON_EMPTY_GROUP;
    }

    /** Whether the members are consumers, as opposed to Connect workers and others whose metadata is their own. */
    public boolean usesConsumerProtocol() {
        return protocolType.equals(CONSUMER_PROTOCOL_TYPE);
    }

    /** Matches every topic if a member's subscription cannot be parsed, or the first generation has yet to begin. */
    @Override
    public Predicate<String> subscribedTopics() {
        if (subscriptions.isEmpty()) {
            return topic -> !isEmpty();
        }
        var topics = new HashSet<String>();
        for (Bytes subscription : subscriptions) {
            try {
                var in = new WireReader(subscription.asBuffer());
                in.int16(); // Every version starts with the fields of the first.
                topics.addAll(ConsumerProtocolSubscription.read(in, 0).topics());
            } catch (MalformedException notASubscription) {
                return topic -> true;
            }
        }
        return topics::contains;
    }

    @Override
    public ListedGroup listing() {
        return new ListedGroup(id, protocolType, state.title(), TYPE);
    }

    /** As in Kafka, the protocol and the subscriptions are shown only while the group is Stable. */
    public DescribedGroup description() {
        boolean stable = state == ClassicGroupState.STABLE;
        List<DescribedGroupMember> members = registry.members().stream()
                .map(member -> new DescribedGroupMember(
                        member.id,
                        member.instanceId,
                        member.clientId,
                        member.clientHost,
                        stable ? member.metadata(protocol) : Bytes.EMPTY,
                        syncWasInterrupted ? Bytes.EMPTY : assignmentOf(member)))
                .toList();
        return DescribedGroup.DEFAULT
                .withGroupId(id)
                .withGroupState(state.title())
                .withProtocolType(protocolType)
                .withProtocolData(stable ? protocol : "")
                .withMembers(members);
    }
}
