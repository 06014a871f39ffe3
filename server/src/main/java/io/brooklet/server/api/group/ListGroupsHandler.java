package io.brooklet.server.api.group;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.security.Access;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.ListGroupsRequest;
import io.brooklet.wire.api.ListGroupsResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** ListGroups, versions 0 to 5. */
public record ListGroupsHandler(GroupCoordinator groups) implements Handler<ListGroupsRequest> {

    @Override
    public CompletableFuture<ListGroupsResponse> handle(Request request, ListGroupsRequest query) {
        Access access = request.access();
        boolean seesAll = access.mayOnCluster(Operation.DESCRIBE);
        return groups.list()
                .thenApply(all -> all.withGroups(all.groups().stream()
                        .filter(group ->
                                seesAll || access.toGroup(Operation.DESCRIBE, group.groupId()) == ErrorCode.NONE)
                        .filter(group -> passes(query.statesFilter(), group.groupState())
                                && passes(query.typesFilter(), group.groupType()))
                        .toList()));
    }

    private static boolean passes(List<String> filter, String value) {
        return filter.isEmpty()
                || filter.stream().anyMatch(wanted -> wanted.strip().equalsIgnoreCase(value));
    }
}
