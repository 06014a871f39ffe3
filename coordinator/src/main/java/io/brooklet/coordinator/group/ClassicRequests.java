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
    void join(Step step, JoinGroupRequest request, JoinContext context, Reply<JoinGroupResponse> reply) {
        step.requireWritableLog();
        Group group = groups.get(request.groupId());
        ClassicMemberAdapter adapter = consumers.classicMembersOf(request.groupId());
        if (!classic.allowsSession(request.sessionTimeoutMs())) {
            step.answer(reply, ClassicGroups.joinError(request.memberId(), ErrorCode.INVALID_SESSION_TIMEOUT));
        } else if (adapter != null) {
            step.answer(reply, adapter.join(step, request, context));
        } else if (group instanceof EpochGroup<?, ?> && !group.isUnused()) {
            step.answer(reply, ClassicGroups.joinError(request.memberId(), ErrorCode.INCONSISTENT_GROUP_PROTOCOL));
        } else {
            classic.join(step, request, context, reply);
        }
    }

    void sync(Step step, SyncGroupRequest request, Reply<SyncGroupResponse> reply) {
        ClassicMemberAdapter adapter = consumers.classicMembersOf(request.groupId());
        if (adapter != null) {
            step.answer(reply, adapter.sync(step, request));
        } else {
            classic.sync(step, request, reply);
        }
    }

    ErrorCode heartbeat(Step step, HeartbeatRequest request) {
        ClassicMemberAdapter adapter = consumers.classicMembersOf(request.groupId());
        return adapter != null ? adapter.heartbeat(step, request) : classic.heartbeat(step, request);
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
