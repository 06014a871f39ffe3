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
import io.brooklet.wire.api.ShareGroupDescribeResponse.DescribedGroup;
import io.brooklet.wire.api.ShareGroupHeartbeatRequest;
import io.brooklet.wire.api.ShareGroupHeartbeatResponse;
import io.brooklet.wire.stored.ShareGroupMemberMetadataValue;
import io.brooklet.wire.stored.ShareGroupMetadataKey;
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

    private final GroupsOfType<ShareGroup> family;

    public ShareGroups(GroupRegistry groups, TopicCatalog topics, Function<String, GroupTimingSettings> settings) {
        family = new GroupsOfType<>(
                groups,
                ShareGroup.class,
                ShareGroup.TYPE,
                ShareGroupMetadataKey.KEY,
                id -> new ShareGroup(id, topics, settings));
    }

    public static ShareGroupHeartbeatResponse refusal(ErrorCode error, @Nullable String message) {
        return ShareGroupHeartbeatResponse.DEFAULT.withErrorCode(error).withErrorMessage(message);
    }

    public void replay(StoredRecord record) {
        family.replay(record);
    }

    /** Partitions are not owned exclusively, so a member always moves straight to its target assignment. */
    public ShareGroupHeartbeatResponse heartbeat(Step step, ShareGroupHeartbeatRequest request, ClientInfo client) {
        var beat = new MemberHeartbeat<TopicIdPartition>(request.memberId(), request.memberEpoch(), null, Set.of());
        String fault = faultOf(request, beat);
        if (fault != null) {
            return refusal(ErrorCode.INVALID_REQUEST, fault);
        }
        return family.findFor(step, request.groupId(), beat, other -> false)
                .flatMap(group -> Result.unless(group.refusalOf(beat), group))
                .fold(
                        group -> beat(step, group, beat, request, client),
                        failure -> refusal(failure.code(), failure.message()));
    }

    public Result<DescribedGroup> describe(String groupId) {
        return family.find(groupId).map(ShareGroup::description);
    }

    /** Returns the id if it is an empty share group's. With {@code create}, a missing group is created. */
    public Result<String> requireEmpty(Step step, String groupId, boolean create) {
        return (create ? family.findOrNew(groupId, other -> false) : family.find(groupId)).flatMap(group -> {
            if (!group.isEmpty()) {
                return Result.failed(ErrorCode.NON_EMPTY_GROUP, "The group has members. Stop them first.");
            }
            if (family.groups().get(groupId) == null) {
                family.groups().install(step, group);
                group.ledger.putEpoch(step, group.ledger.epoch(), 0);
            }
            return Result.ok(groupId);
        });
    }

    private static @Nullable String faultOf(
            ShareGroupHeartbeatRequest request, MemberHeartbeat<TopicIdPartition> beat) {
        if (beat.memberId().length() > MAX_MEMBER_ID_LENGTH) {
            return "A member id can have at most " + MAX_MEMBER_ID_LENGTH + " characters.";
        }
        if (beat.joins()
                && requireNonNullElse(request.subscribedTopicNames(), List.of()).isEmpty()) {
            return "A member that joins must subscribe to a topic.";
        }
        return beat.fault(request.groupId(), request.rackId());
    }

    private ShareGroupHeartbeatResponse beat(
            Step step,
            ShareGroup group,
            MemberHeartbeat<TopicIdPartition> beat,
            ShareGroupHeartbeatRequest request,
            ClientInfo client) {
        ShareGroupHeartbeatResponse response = ShareGroupHeartbeatResponse.DEFAULT.withMemberId(beat.memberId());
        if (beat.leaves()) {
            group.leave(step, beat);
            return response.withMemberEpoch(beat.epoch());
        }
        family.groups().install(step, group);
        ShareGroupMemberMetadataValue old = group.profileBefore(beat, BLANK);
        List<String> names = request.subscribedTopicNames();
        Outcome<TopicIdPartition> outcome = group.advance(
                step,
                beat,
                new ShareGroupMemberMetadataValue(
                        MemberHeartbeat.newest(request.rackId(), old.rackId()),
                        client.id(),
                        client.host(),
                        names == null ? old.subscribedTopicNames() : List.copyOf(new TreeSet<>(names))));
        return response.withMemberEpoch(outcome.holding().epoch())
                .withHeartbeatIntervalMs(group.timing().heartbeatIntervalMs())
                .withAssignment(
                        outcome.isNews() || names != null
                                ? new ShareGroupHeartbeatResponse.Assignment(TopicIdPartition.byTopic(
                                        outcome.holding().units(), ShareGroupHeartbeatResponse.TopicPartitions::new))
                                : null);
    }
}
