package io.brooklet.server.api.group;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.server.api.AuthorizedOperations;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.time.Futures;
import io.brooklet.wire.api.StreamsGroupDescribeRequest;
import io.brooklet.wire.api.StreamsGroupDescribeResponse;
import java.util.concurrent.CompletableFuture;

/** StreamsGroupDescribe, versions 0 and 1. */
public record StreamsGroupDescribeHandler(GroupCoordinator groups) implements Handler<StreamsGroupDescribeRequest> {
    private static final byte DESCRIPTION_NOT_REQUESTED = 0;
    private static final byte DESCRIPTION_NOT_STORED = 1;

    @Override
    public CompletableFuture<StreamsGroupDescribeResponse> handle(Request request, StreamsGroupDescribeRequest query) {
        int operations = AuthorizedOperations.GROUP.ifAsked(query.includeAuthorizedOperations());
        byte descriptionStatus =
                query.includeTopologyDescription() ? DESCRIPTION_NOT_STORED : DESCRIPTION_NOT_REQUESTED;
        return Futures.all(
                        query.groupIds(),
                        id -> groups.describeStreamsGroup(id)
                                .thenApply(result -> result.fold(
                                        group -> group.withAuthorizedOperations(operations)
                                                .withTopologyDescriptionStatus(descriptionStatus),
                                        failure -> StreamsGroupDescribeResponse.DescribedGroup.DEFAULT
                                                .withGroupId(id)
                                                .withErrorCode(failure.code())
                                                .withErrorMessage(failure.message()))))
                .thenApply(StreamsGroupDescribeResponse.DEFAULT::withGroups);
    }
}
