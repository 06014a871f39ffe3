package io.brooklet.broker.api.group;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.GroupMemberRef;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.HeartbeatRequest;
import io.brooklet.wire.api.HeartbeatResponse;
import java.util.concurrent.CompletableFuture;

/** Heartbeat, versions 0 to 4. */
public record HeartbeatHandler(GroupCoordinator groups) implements ApiHandler<HeartbeatRequest> {

    @Override
    public ErrorCode authorize(Request request, HeartbeatRequest heartbeat) {
        return request.access().toGroup(AclOperation.READ, heartbeat.groupId());
    }

    @Override
    public CompletableFuture<HeartbeatResponse> handle(Request request, HeartbeatRequest heartbeat) {
        return groups.heartbeat(heartbeat).thenApply(HeartbeatResponse.DEFAULT::withErrorCode);
    }

    @Override
    public HeartbeatResponse errorResponse(HeartbeatRequest heartbeat, ErrorCode error) {
        return HeartbeatResponse.DEFAULT.withErrorCode(error);
    }

    @Override
    public GroupMemberRef memberOf(HeartbeatRequest heartbeat) {
        return new GroupMemberRef(heartbeat.groupId(), heartbeat.memberId());
    }
}
