package io.brooklet.coordinator.share;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.membership.ClientInfo;
import io.brooklet.coordinator.membership.EpochGroup.Outcome;
import io.brooklet.coordinator.membership.GroupRegistry;
import io.brooklet.coordinator.membership.GroupTimingSettings;
import io.brooklet.coordinator.membership.GroupsOfType;
import io.brooklet.coordinator.membership.MemberHeartbeat;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.ShareGroupDescribeResponse.DescribedGroup;
import io.brooklet.wire.api.ShareGroupHeartbeatRequest;
import io.brooklet.wire.api.ShareGroupHeartbeatResponse;
import io.brooklet.wire.stored.ShareGroupMemberMetadataValue;
import io.brooklet.wire.stored.ShareGroupMetadataKey;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Handles ShareGroupHeartbeat and ShareGroupDescribe for the share groups of one shard. */
public final class ShareGroups {
    /** The length of a UUID. */
    public static final int MAX_MEMBER_ID_LENGTH = 36;

    private static final ShareGroupMemberMetadataValue BLANK = ShareGroupMemberMetadataValue.DEFAULT.withRackId(null);

    private final GroupsOfType<ShareGroup> groupsOfType;
    private final boolean strict;

    public ShareGroups(
            GroupRegistry groups, TopicCatalog topics, Function<String, GroupTimingSettings> settings, boolean strict) {
        this.strict = strict;
        groupsOfType = new GroupsOfType<>(
                groups,
                ShareGroup.class,
                ShareGroup.TYPE,
                ShareGroupMetadataKey.KEY,
                id -> new ShareGroup(id, topics, settings, strict));
    }

    public static ShareGroupHeartbeatResponse errorResponse(ErrorCode error, @Nullable String message) {
        return ShareGroupHeartbeatResponse.DEFAULT.withErrorCode(error).withErrorMessage(message);
    }

    public void replay(StoredRecord record) {
        groupsOfType.replay(record);
    }

    /** Partitions are not owned exclusively, so a member always moves straight to its target assignment. */
    public ShareGroupHeartbeatResponse heartbeat(Step step, ShareGroupHeartbeatRequest request, ClientInfo client) {
        var heartbeat =
                new MemberHeartbeat<TopicIdPartition>(request.memberId(), request.memberEpoch(), null, Set.of());
        String problem = problemOf(request, heartbeat);
        if (problem != null) {
            return errorResponse(ErrorCode.INVALID_REQUEST, problem);
        }
        return groupsOfType
                .findFor(step, request.groupId(), heartbeat, other -> false)
                .flatMap(group -> Result.unless(group.validate(heartbeat), group))
                .fold(
                        group -> handleHeartbeat(step, group, heartbeat, request, client),
                        failure -> errorResponse(failure.code(), failure.message()));
    }

    public Result<DescribedGroup> describe(String groupId) {
        return groupsOfType.find(groupId).map(ShareGroup::description);
    }

    /** The ids of the topics that the group subscribes to. */
    public Result<List<Uuid>> subscribedTopicIds(String groupId) {
        return groupsOfType.find(groupId).map(ShareGroup::subscribedTopicIds);
    }

    /**
     * Succeeds for an empty share group, whose offsets in the partitions may then be changed. With {@code create} they are to
     * be set, and a missing group is created unless there are none. Without it they are to be deleted. The result is false
     * if the group has never had an offset.
     */
    public Result<Boolean> requireEmpty(
            Step step, String groupId, Collection<TopicIdPartition> partitions, boolean create) {
        return (create ? groupsOfType.findOrNew(groupId, other -> false) : groupsOfType.find(groupId))
                .flatMap(group -> {
                    if (!group.isEmpty()) {
                        return Result.failed(ErrorCode.NON_EMPTY_GROUP, "The group has members. Stop them first.");
                    }
                    if (groupsOfType.groups().get(groupId) == null && !partitions.isEmpty()) {
                        groupsOfType.groups().install(step, group);
                        group.stored.putEpoch(step, group.stored.epoch(), 0);
                    }
                    group.setInitialized(partitions, create);
                    return Result.ok(!group.hasNeverHadOffsets);
                });
    }

    private static @Nullable String problemOf(
            ShareGroupHeartbeatRequest request, MemberHeartbeat<TopicIdPartition> heartbeat) {
        if (heartbeat.memberId().length() > MAX_MEMBER_ID_LENGTH) {
            return "A member id can have at most " + MAX_MEMBER_ID_LENGTH + " characters.";
        }
        if (heartbeat.joins()
                && requireNonNullElse(request.subscribedTopicNames(), List.of()).isEmpty()) {
            return "A member that joins must subscribe to a topic.";
        }
        return heartbeat.problem(request.groupId(), request.rackId());
    }

    private ShareGroupHeartbeatResponse handleHeartbeat(
            Step step,
            ShareGroup group,
            MemberHeartbeat<TopicIdPartition> heartbeat,
            ShareGroupHeartbeatRequest request,
            ClientInfo client) {
        ShareGroupHeartbeatResponse response = ShareGroupHeartbeatResponse.DEFAULT.withMemberId(heartbeat.memberId());
        if (heartbeat.leaves()) {
            group.leave(step, heartbeat);
            return response.withMemberEpoch(heartbeat.epoch());
        }
        group.hasNeverHadOffsets |= groupsOfType.groups().get(group.id()) == null;
        groupsOfType.groups().install(step, group);
        ShareGroupMemberMetadataValue old = group.metadataBefore(heartbeat, BLANK);
        List<String> names = request.subscribedTopicNames();
        Outcome<TopicIdPartition> outcome = group.advance(
                step,
                heartbeat,
                new ShareGroupMemberMetadataValue(
                        MemberHeartbeat.newest(request.rackId(), old.rackId()),
                        client.id(),
                        client.host(),
                        names == null ? old.subscribedTopicNames() : List.copyOf(new TreeSet<>(names))));
        group.markInitialized();
        return response.withMemberEpoch(outcome.assignment().epoch())
                .withHeartbeatIntervalMs(group.heartbeatIntervalMs())
                .withAssignment(
                        outcome.changed() || names != null || (outcome.missed() && !strict)
                                ? new ShareGroupHeartbeatResponse.Assignment(TopicIdPartition.byTopic(
                                        outcome.assignment().units(), ShareGroupHeartbeatResponse.TopicPartitions::new))
                                : null);
    }
}
