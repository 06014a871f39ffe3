package io.brooklet.broker.api.group;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.security.ClientAuthorization;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.ListGroupsRequest;
import io.brooklet.wire.api.ListGroupsResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** ListGroups, versions 0 to 5. */
public record ListGroupsHandler(GroupCoordinator groups) implements ApiHandler<ListGroupsRequest> {

    @Override
    public CompletableFuture<ListGroupsResponse> handle(Request request, ListGroupsRequest query) {
        ClientAuthorization access = request.access();
        boolean seesAll = access.mayOnCluster(AclOperation.DESCRIBE);
        return groups.list()
                .thenApply(all -> all.withGroups(all.groups().stream()
                        .filter(group ->
                                seesAll || access.toGroup(AclOperation.DESCRIBE, group.groupId()) == ErrorCode.NONE)
                        .filter(group -> passes(query.statesFilter(), group.groupState())
                                && passes(query.typesFilter(), group.groupType()))
                        .toList()));
    }

    @Override
    public ListGroupsResponse errorResponse(ListGroupsRequest query, ErrorCode error) {
        return ListGroupsResponse.DEFAULT.withErrorCode(error);
    }

    private static boolean passes(List<String> filter, String value) {
        return filter.isEmpty()
                || filter.stream().anyMatch(wanted -> wanted.strip().equalsIgnoreCase(value));
    }
}
