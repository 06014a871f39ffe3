package io.brooklet.server.api.group;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.time.Futures;
import io.brooklet.wire.api.DeleteGroupsRequest;
import io.brooklet.wire.api.DeleteGroupsResponse;
import io.brooklet.wire.api.DeleteGroupsResponse.DeletableGroupResult;
import java.util.LinkedHashSet;
import java.util.concurrent.CompletableFuture;

/** DeleteGroups, versions 0 to 3. */
public record DeleteGroupsHandler(GroupCoordinator groups) implements Handler<DeleteGroupsRequest> {

    @Override
    public CompletableFuture<DeleteGroupsResponse> handle(Request request, DeleteGroupsRequest deletion) {
        return Futures.all(
                        new LinkedHashSet<>(deletion.groupsNames()),
                        id -> groups.delete(id).thenApply(error -> new DeletableGroupResult(id, error, null)))
                .thenApply(DeleteGroupsResponse.DEFAULT::withResults);
    }
}
