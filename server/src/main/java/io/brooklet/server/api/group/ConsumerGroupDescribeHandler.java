package io.brooklet.server.api.group;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.policy.ResourceType;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.security.Access;
import io.brooklet.time.Futures;
import io.brooklet.wire.api.ConsumerGroupDescribeRequest;
import io.brooklet.wire.api.ConsumerGroupDescribeResponse;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** ConsumerGroupDescribe, versions 0 and 1. GROUP_ID_NOT_FOUND is what makes an admin client try DescribeGroups. */
public record ConsumerGroupDescribeHandler(GroupCoordinator groups) implements Handler<ConsumerGroupDescribeRequest> {
    @Override
    public CompletableFuture<ConsumerGroupDescribeResponse> handle(
            Request request, ConsumerGroupDescribeRequest query) {
        Access access = request.access();
        return Futures.all(
                        query.groupIds(),
                        id -> Describing.ifAllowed(
                                        access,
                                        id,
                                        groups::describeConsumerGroup,
                                        ConsumerGroupDescribeHandler::topicsOf)
                                .thenApply(result -> result.fold(
                                        group -> group.withAuthorizedOperations(access.operationsOn(
                                                ResourceType.GROUP, id, query.includeAuthorizedOperations())),
                                        failure -> ConsumerGroupDescribeResponse.DescribedGroup.DEFAULT
                                                .withGroupId(id)
                                                .withErrorCode(failure.code())
                                                .withErrorMessage(failure.message()))))
                .thenApply(ConsumerGroupDescribeResponse.DEFAULT::withGroups);
    }

    private static Stream<String> topicsOf(ConsumerGroupDescribeResponse.DescribedGroup group) {
        return group.members().stream()
                .flatMap(member -> Stream.of(member.assignment(), member.targetAssignment()))
                .flatMap(assignment -> assignment.topicPartitions().stream())
                .map(topic -> topic.topicName());
    }
}
