package io.brooklet.server.api.group;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.server.api.AuthorizedOperations;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.time.Futures;
import io.brooklet.wire.api.ShareGroupDescribeRequest;
import io.brooklet.wire.api.ShareGroupDescribeResponse;
import java.util.concurrent.CompletableFuture;

/** ShareGroupDescribe, version 1. */
public record ShareGroupDescribeHandler(GroupCoordinator groups) implements Handler<ShareGroupDescribeRequest> {
    @Override
    public CompletableFuture<ShareGroupDescribeResponse> handle(Request request, ShareGroupDescribeRequest query) {
        int operations = AuthorizedOperations.GROUP.ifAsked(query.includeAuthorizedOperations());
        return Futures.all(
                        query.groupIds(),
                        id -> groups.describeShareGroup(id)
                                .thenApply(result -> result.fold(
                                        group -> group.withAuthorizedOperations(operations),
                                        failure -> ShareGroupDescribeResponse.DescribedGroup.DEFAULT
                                                .withGroupId(id)
                                                .withErrorCode(failure.code())
                                                .withErrorMessage(failure.message()))))
                .thenApply(ShareGroupDescribeResponse.DEFAULT::withGroups);
    }
}
