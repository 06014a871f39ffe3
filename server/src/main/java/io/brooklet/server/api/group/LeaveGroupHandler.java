package io.brooklet.server.api.group;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.LeaveGroupRequest;
import io.brooklet.wire.api.LeaveGroupResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** LeaveGroup, versions 0 to 5. */
public record LeaveGroupHandler(GroupCoordinator groups) implements Handler<LeaveGroupRequest> {
    private static final int FIRST_BATCHED_VERSION = 3;

    @Override
    public ErrorCode authorize(Request request, LeaveGroupRequest leave) {
        return request.access().toGroup(Operation.READ, leave.groupId());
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
}
