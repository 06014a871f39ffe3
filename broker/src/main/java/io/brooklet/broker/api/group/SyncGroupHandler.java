package io.brooklet.broker.api.group;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.GroupMemberRef;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.classic.ClassicGroups;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.SyncGroupRequest;
import io.brooklet.wire.api.SyncGroupResponse;
import java.util.concurrent.CompletableFuture;

/** SyncGroup, versions 0 to 5. */
public record SyncGroupHandler(GroupCoordinator groups) implements ApiHandler<SyncGroupRequest> {
    private static final int FIRST_VERSION_THAT_NAMES_THE_PROTOCOL = 5;

    @Override
    public ErrorCode authorize(Request request, SyncGroupRequest sync) {
        return request.access().toGroup(AclOperation.READ, sync.groupId());
    }

    @Override
    public CompletableFuture<SyncGroupResponse> handle(Request request, SyncGroupRequest sync) {
        if (request.version() >= FIRST_VERSION_THAT_NAMES_THE_PROTOCOL
                && (sync.protocolType() == null || sync.protocolName() == null)) {
            return completedFuture(ClassicGroups.syncError(ErrorCode.INCONSISTENT_GROUP_PROTOCOL));
        }
        return groups.sync(sync);
    }

    @Override
    public SyncGroupResponse errorResponse(SyncGroupRequest sync, ErrorCode error) {
        return SyncGroupResponse.DEFAULT.withErrorCode(error);
    }

    @Override
    public GroupMemberRef memberOf(SyncGroupRequest sync) {
        return new GroupMemberRef(sync.groupId(), sync.memberId());
    }
}
