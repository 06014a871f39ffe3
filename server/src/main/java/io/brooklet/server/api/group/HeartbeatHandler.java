package io.brooklet.server.api.group;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.HeartbeatRequest;
import io.brooklet.wire.api.HeartbeatResponse;
import java.util.concurrent.CompletableFuture;

/** Heartbeat, versions 0 to 4. */
public record HeartbeatHandler(GroupCoordinator groups) implements Handler<HeartbeatRequest> {

    @Override
    public ErrorCode authorize(Request request, HeartbeatRequest heartbeat) {
        return request.access().toGroup(Operation.READ, heartbeat.groupId());
    }

    @Override
    public CompletableFuture<HeartbeatResponse> handle(Request request, HeartbeatRequest heartbeat) {
        return groups.heartbeat(heartbeat).thenApply(HeartbeatResponse.DEFAULT::withErrorCode);
    }
}
