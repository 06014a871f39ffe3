package io.brooklet.server.api.group;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.ResourceType;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.security.Access;
import io.brooklet.time.Futures;
import io.brooklet.wire.api.ShareGroupDescribeRequest;
import io.brooklet.wire.api.ShareGroupDescribeResponse;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** ShareGroupDescribe, version 1. */
public record ShareGroupDescribeHandler(GroupCoordinator groups) implements Handler<ShareGroupDescribeRequest> {
    @Override
    public CompletableFuture<ShareGroupDescribeResponse> handle(Request request, ShareGroupDescribeRequest query) {
        Access access = request.access();
        return Futures.all(
                        query.groupIds(),
                        id -> Describing.ifAllowed(
                                        access, id, groups::describeShareGroup, ShareGroupDescribeHandler::topicsOf)
                                .thenApply(result -> result.fold(
                                        group -> group.withAuthorizedOperations(access.operationsOn(
                                                ResourceType.GROUP, id, query.includeAuthorizedOperations())),
                                        failure -> ShareGroupDescribeResponse.DescribedGroup.DEFAULT
                                                .withGroupId(id)
                                                .withErrorCode(failure.code())
                                                .withErrorMessage(failure.message()))))
                .thenApply(ShareGroupDescribeResponse.DEFAULT::withGroups);
    }

    private static Stream<String> topicsOf(ShareGroupDescribeResponse.DescribedGroup group) {
        return group.members().stream()
                .flatMap(member -> member.assignment().topicPartitions().stream())
                .map(topic -> topic.topicName());
    }
}
