package io.brooklet.broker.api.group;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Lists;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.coordinator.policy.ResourceType;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.DescribeGroupsRequest;
import io.brooklet.wire.api.DescribeGroupsResponse;
import io.brooklet.wire.api.DescribeGroupsResponse.DescribedGroup;
import java.util.concurrent.CompletableFuture;

/** DescribeGroups, versions 0 to 6. */
public record DescribeGroupsHandler(GroupCoordinator groups) implements ApiHandler<DescribeGroupsRequest> {
    private static final int FIRST_VERSION_THAT_KNOWS_GROUP_NOT_FOUND = 6;

    @Override
    public CompletableFuture<DescribeGroupsResponse> handle(Request request, DescribeGroupsRequest query) {
        return Futures.all(query.groups(), id -> describe(request, id, query))
                .thenApply(DescribeGroupsResponse.DEFAULT::withGroups);
    }

    @Override
    public DescribeGroupsResponse errorResponse(DescribeGroupsRequest query, ErrorCode error) {
        var refused = DescribedGroup.DEFAULT.withErrorCode(error);
        return DescribeGroupsResponse.DEFAULT.withGroups(Lists.map(query.groups(), refused::withGroupId));
    }

    private CompletableFuture<DescribedGroup> describe(Request request, String id, DescribeGroupsRequest query) {
        ErrorCode authorization = request.access().toGroup(AclOperation.DESCRIBE, id);
        return authorization == ErrorCode.NONE
                ? groups.describe(id).thenApply(group -> adapt(group, request, query))
                : completedFuture(DescribedGroup.DEFAULT.withGroupId(id).withErrorCode(authorization));
    }

    private static DescribedGroup adapt(DescribedGroup group, Request request, DescribeGroupsRequest query) {
        boolean merelyDead = group.errorCode() == ErrorCode.GROUP_ID_NOT_FOUND
                && request.version() < FIRST_VERSION_THAT_KNOWS_GROUP_NOT_FOUND;
        if (group.errorCode() != ErrorCode.NONE && !merelyDead) {
            return group;
        }
        return group.withErrorCode(ErrorCode.NONE)
                .withAuthorizedOperations(request.access()
                        .operationsOn(ResourceType.GROUP, group.groupId(), query.includeAuthorizedOperations()));
    }
}
