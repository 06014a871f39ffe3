package io.brooklet.broker.api.group;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.LeaveGroupRequest;
import io.brooklet.wire.api.LeaveGroupResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** LeaveGroup, versions 0 to 5. */
public record LeaveGroupHandler(GroupCoordinator groups) implements ApiHandler<LeaveGroupRequest> {
    private static final int FIRST_BATCHED_VERSION = 3;

    @Override
    public ErrorCode authorize(Request request, LeaveGroupRequest leave) {
        return request.access().toGroup(AclOperation.READ, leave.groupId());
    }

    @Override
    public CompletableFuture<LeaveGroupResponse> handle(Request request, LeaveGroupRequest leave) {
        if (request.version() >= FIRST_BATCHED_VERSION) {
            return groups.leave(leave.groupId(), leave.members());
        }
        return groups.leave(
                        leave.groupId(),
                        List.of(LeaveGroupRequest.MemberIdentity.DEFAULT.withMemberId(leave.memberId())))
                .thenApply(response -> response.members().isEmpty()
                        ? response
                        : response.withErrorCode(response.members().get(0).errorCode()));
    }

    @Override
    public LeaveGroupResponse errorResponse(LeaveGroupRequest leave, ErrorCode error) {
        return LeaveGroupResponse.DEFAULT.withErrorCode(error);
    }
}
