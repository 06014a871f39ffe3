package io.brooklet.server.api.group;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.server.api.AuthorizedOperations;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.time.Futures;
import io.brooklet.wire.api.ConsumerGroupDescribeRequest;
import io.brooklet.wire.api.ConsumerGroupDescribeResponse;
import java.util.concurrent.CompletableFuture;

/** ConsumerGroupDescribe, versions 0 and 1. GROUP_ID_NOT_FOUND is what makes an admin client try DescribeGroups. */
public record ConsumerGroupDescribeHandler(GroupCoordinator groups) implements Handler<ConsumerGroupDescribeRequest> {
    @Override
    public CompletableFuture<ConsumerGroupDescribeResponse> handle(
            Request request, ConsumerGroupDescribeRequest query) {
        int operations = AuthorizedOperations.GROUP.ifAsked(query.includeAuthorizedOperations());
        return Futures.all(
                        query.groupIds(),
                        id -> groups.describeConsumerGroup(id)
                                .thenApply(result -> result.fold(
                                        group -> group.withAuthorizedOperations(operations),
                                        failure -> ConsumerGroupDescribeResponse.DescribedGroup.DEFAULT
                                                .withGroupId(id)
                                                .withErrorCode(failure.code())
                                                .withErrorMessage(failure.message()))))
                .thenApply(ConsumerGroupDescribeResponse.DEFAULT::withGroups);
    }
}
