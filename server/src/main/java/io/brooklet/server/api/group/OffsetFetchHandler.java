package io.brooklet.server.api.group;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.OffsetFetchRequest;
import io.brooklet.wire.api.OffsetFetchRequest.OffsetFetchRequestGroup;
import io.brooklet.wire.api.OffsetFetchRequest.OffsetFetchRequestTopic;
import io.brooklet.wire.api.OffsetFetchRequest.OffsetFetchRequestTopics;
import io.brooklet.wire.api.OffsetFetchResponse;
import io.brooklet.wire.api.OffsetFetchResponse.OffsetFetchResponseGroup;
import io.brooklet.wire.api.OffsetFetchResponse.OffsetFetchResponsePartition;
import io.brooklet.wire.api.OffsetFetchResponse.OffsetFetchResponseTopic;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** OffsetFetch, versions 0 to 10. */
public record OffsetFetchHandler(GroupCoordinator groups) implements Handler<OffsetFetchRequest> {
    private static final int FIRST_VERSION_WITH_A_GROUP_ERROR = 2;
    private static final int FIRST_BATCHED_VERSION = 8;

    @Override
    public CompletableFuture<OffsetFetchResponse> handle(Request request, OffsetFetchRequest query) {
        if (request.version() >= FIRST_BATCHED_VERSION) {
            return Futures.all(query.groups(), group -> groups.fetchOffsets(group, query.requireStable()))
                    .thenApply(OffsetFetchResponse.DEFAULT::withGroups);
        }
        List<OffsetFetchRequestTopic> named = query.topics();
        List<OffsetFetchRequestTopics> topics = named == null
                ? null
                : named.stream()
                        .map(topic -> new OffsetFetchRequestTopics(topic.name(), Uuid.ZERO, topic.partitionIndexes()))
                        .toList();
        return groups.fetchOffsets(
                        OffsetFetchRequestGroup.DEFAULT
                                .withGroupId(query.groupId())
                                .withTopics(topics),
                        query.requireStable())
                .thenApply(group ->
                        group.errorCode() != ErrorCode.NONE && request.version() < FIRST_VERSION_WITH_A_GROUP_ERROR
                                ? refuseEach(requireNonNullElse(named, List.of()), group.errorCode())
                                : unbatch(group));
    }

    private static OffsetFetchResponse unbatch(OffsetFetchResponseGroup group) {
        return OffsetFetchResponse.DEFAULT
                .withErrorCode(group.errorCode())
                .withTopics(group.topics().stream()
                        .map(topic -> new OffsetFetchResponseTopic(
                                topic.name(),
                                topic.partitions().stream()
                                        .map(each -> new OffsetFetchResponsePartition(
                                                each.partitionIndex(),
                                                each.committedOffset(),
                                                each.committedLeaderEpoch(),
                                                each.metadata(),
                                                each.errorCode()))
                                        .toList()))
                        .toList());
    }

    private static OffsetFetchResponse refuseEach(List<OffsetFetchRequestTopic> topics, ErrorCode error) {
        return OffsetFetchResponse.DEFAULT.withTopics(topics.stream()
                .map(topic -> new OffsetFetchResponseTopic(
                        topic.name(),
                        topic.partitionIndexes().stream()
                                .map(index -> new OffsetFetchResponsePartition(index, -1, -1, "", error))
                                .toList()))
                .toList());
    }
}
