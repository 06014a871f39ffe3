package io.brooklet.broker.api.group;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Lists;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.security.ClientAuthorization;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.coordinator.sharepartition.ShareCoordinatorClient;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.api.DeleteGroupsRequest;
import io.brooklet.wire.api.DeleteGroupsResponse;
import io.brooklet.wire.api.DeleteGroupsResponse.DeletableGroupResult;
import java.util.LinkedHashSet;
import java.util.concurrent.CompletableFuture;

/** DeleteGroups, versions 0 to 3. It deletes a share group's offsets too, and keeps the group's settings. */
public record DeleteGroupsHandler(GroupCoordinator groups, ShareCoordinatorClient shareCoordinator)
        implements ApiHandler<DeleteGroupsRequest> {
    @Override
    public CompletableFuture<DeleteGroupsResponse> handle(Request request, DeleteGroupsRequest deletion) {
        return Futures.all(
                        new LinkedHashSet<>(deletion.groupsNames()),
                        id -> delete(request.access(), id)
                                .thenApply(error -> new DeletableGroupResult(id, error, null)))
                .thenApply(DeleteGroupsResponse.DEFAULT::withResults);
    }

    @Override
    public DeleteGroupsResponse errorResponse(DeleteGroupsRequest deletion, ErrorCode error) {
        var refused = DeletableGroupResult.DEFAULT.withErrorCode(error);
        return DeleteGroupsResponse.DEFAULT.withResults(Lists.map(deletion.groupsNames(), refused::withGroupId));
    }

    /** If a crash comes between the two, the client's retry finds no group, and still deletes the positions. */
    private CompletableFuture<ErrorCode> delete(ClientAuthorization access, String id) {
        ErrorCode authorization = access.toGroup(AclOperation.DELETE, id);
        if (authorization != ErrorCode.NONE) {
            return completedFuture(authorization);
        }
        return groups.delete(id)
                .thenCompose(error -> error == ErrorCode.NONE || error == ErrorCode.GROUP_ID_NOT_FOUND
                        ? shareCoordinator
                                .delete(id, topicId -> true)
                                .thenApply(result -> result.fold(deleted -> error, Failure::code))
                        : completedFuture(error));
    }
}
