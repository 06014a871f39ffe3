package io.brooklet.server.api.group;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.classic.ClassicGroups;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.SyncGroupRequest;
import io.brooklet.wire.api.SyncGroupResponse;
import java.util.concurrent.CompletableFuture;

/** SyncGroup, versions 0 to 5. */
public record SyncGroupHandler(GroupCoordinator groups) implements Handler<SyncGroupRequest> {
    private static final int FIRST_VERSION_THAT_NAMES_THE_PROTOCOL = 5;

    @Override
    public ErrorCode authorize(Request request, SyncGroupRequest sync) {
        return request.access().toGroup(Operation.READ, sync.groupId());
    }

    @Override
    public CompletableFuture<SyncGroupResponse> handle(Request request, SyncGroupRequest sync) {
        if (request.version() >= FIRST_VERSION_THAT_NAMES_THE_PROTOCOL
                && (sync.protocolType() == null || sync.protocolName() == null)) {
            return completedFuture(ClassicGroups.syncRefusal(ErrorCode.INCONSISTENT_GROUP_PROTOCOL));
        }
        return groups.sync(sync);
    }
}
