package io.brooklet.server.api.group;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.delivery.Deliveries;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.security.Access;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.api.DeleteGroupsRequest;
import io.brooklet.wire.api.DeleteGroupsResponse;
import io.brooklet.wire.api.DeleteGroupsResponse.DeletableGroupResult;
import java.util.LinkedHashSet;
import java.util.concurrent.CompletableFuture;

/** DeleteGroups, versions 0 to 3. A share group's positions go with it, and its settings stay. */
public record DeleteGroupsHandler(GroupCoordinator groups, Deliveries delivery)
        implements Handler<DeleteGroupsRequest> {
    @Override
    public CompletableFuture<DeleteGroupsResponse> handle(Request request, DeleteGroupsRequest deletion) {
        return Futures.all(
                        new LinkedHashSet<>(deletion.groupsNames()),
                        id -> delete(request.access(), id)
                                .thenApply(error -> new DeletableGroupResult(id, error, null)))
                .thenApply(DeleteGroupsResponse.DEFAULT::withResults);
    }

    /** If a crash comes between the two, the client's retry finds no group, and still deletes the positions. */
    private CompletableFuture<ErrorCode> delete(Access access, String id) {
        ErrorCode verdict = access.toGroup(Operation.DELETE, id);
        if (verdict != ErrorCode.NONE) {
            return completedFuture(verdict);
        }
        return groups.delete(id)
                .thenCompose(error -> error == ErrorCode.NONE || error == ErrorCode.GROUP_ID_NOT_FOUND
                        ? delivery.delete(id, topicId -> true)
                                .thenApply(result -> result.fold(deleted -> error, Failure::code))
                        : completedFuture(error));
    }
}
