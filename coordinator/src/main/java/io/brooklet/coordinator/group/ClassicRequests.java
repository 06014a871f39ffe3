package io.brooklet.coordinator.group;

import io.brooklet.coordinator.classic.ClassicGroup;
import io.brooklet.coordinator.classic.ClassicGroups;
import io.brooklet.coordinator.classic.JoinContext;
import io.brooklet.coordinator.consumer.ClassicMemberAdapter;
import io.brooklet.coordinator.consumer.ConsumerGroups;
import io.brooklet.coordinator.membership.EpochGroup;
import io.brooklet.coordinator.membership.Group;
import io.brooklet.coordinator.membership.GroupRegistry;
import io.brooklet.coordinator.shard.Reply;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.share.ShareGroup;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.DescribeGroupsResponse;
import io.brooklet.wire.api.HeartbeatRequest;
import io.brooklet.wire.api.JoinGroupRequest;
import io.brooklet.wire.api.JoinGroupResponse;
import io.brooklet.wire.api.LeaveGroupRequest;
import io.brooklet.wire.api.LeaveGroupResponse;
import io.brooklet.wire.api.SyncGroupRequest;
import io.brooklet.wire.api.SyncGroupResponse;
import java.util.List;

/** Routes classic-protocol requests to the classic group, or the group of a newer protocol, that has their group id. */
record ClassicRequests(GroupRegistry groups, ClassicGroups classic, ConsumerGroups consumers) {
    void join(Step step, JoinGroupRequest request, JoinContext joiner, Reply<JoinGroupResponse> reply) {
        step.requireWritableLog();
        Group group = groups.get(request.groupId());
        ClassicMemberAdapter mixed = consumers.classicMembersOf(request.groupId());
        if (!classic.allowsSession(request.sessionTimeoutMs())) {
            step.answer(reply, ClassicGroups.joinRefusal(request.memberId(), ErrorCode.INVALID_SESSION_TIMEOUT));
        } else if (mixed != null) {
            step.answer(reply, mixed.join(step, request, joiner));
        } else if (group instanceof EpochGroup<?, ?> && !group.isDeserted()) {
            step.answer(reply, ClassicGroups.joinRefusal(request.memberId(), ErrorCode.INCONSISTENT_GROUP_PROTOCOL));
        } else {
            classic.join(step, request, joiner, reply);
        }
    }

    void sync(Step step, SyncGroupRequest request, Reply<SyncGroupResponse> reply) {
        ClassicMemberAdapter mixed = consumers.classicMembersOf(request.groupId());
        if (mixed != null) {
            step.answer(reply, mixed.sync(step, request));
        } else {
            classic.sync(step, request, reply);
        }
    }

    ErrorCode heartbeat(Step step, HeartbeatRequest request) {
        ClassicMemberAdapter mixed = consumers.classicMembersOf(request.groupId());
        return mixed != null ? mixed.heartbeat(step, request) : classic.heartbeat(step, request);
    }

    LeaveGroupResponse leave(Step step, String groupId, List<LeaveGroupRequest.MemberIdentity> leavers) {
        return groups.get(groupId) instanceof EpochGroup<?, ?> group && !(group instanceof ShareGroup)
                ? group.evict(step, leavers)
                : classic.leave(step, groupId, leavers);
    }

    DescribeGroupsResponse.DescribedGroup describe(String groupId) {
        return groups.find(groupId, ClassicGroup.class, ClassicGroup.TYPE)
                .fold(
                        ClassicGroup::description,
                        failure -> DescribeGroupsResponse.DescribedGroup.DEFAULT
                                .withGroupId(groupId)
                                .withGroupState("Dead")
                                .withErrorCode(failure.code())
                                .withErrorMessage(failure.message()));
    }
}
