package io.brooklet.broker.api.share;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Lists;
import io.brooklet.broker.request.Request;
import io.brooklet.broker.security.ClientAuthorization;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.coordinator.sharepartition.ShareCoordinatorClient;
import io.brooklet.coordinator.sharepartition.SharePartitionOffset;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.api.DescribeShareGroupOffsetsRequest;
import io.brooklet.wire.api.DescribeShareGroupOffsetsRequest.DescribeShareGroupOffsetsRequestTopic;
import io.brooklet.wire.api.DescribeShareGroupOffsetsResponse;
import io.brooklet.wire.api.DescribeShareGroupOffsetsResponse.DescribeShareGroupOffsetsResponseGroup;
import io.brooklet.wire.api.DescribeShareGroupOffsetsResponse.DescribeShareGroupOffsetsResponsePartition;
import io.brooklet.wire.api.DescribeShareGroupOffsetsResponse.DescribeShareGroupOffsetsResponseTopic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * DescribeShareGroupOffsets, versions 0 and 1. A missing offset is not an error, even for an unknown group or topic.
 */
public record DescribeShareGroupOffsetsHandler(TopicCatalog topics, ShareCoordinatorClient shareCoordinator)
        implements ApiHandler<DescribeShareGroupOffsetsRequest> {
    @Override
    public CompletableFuture<DescribeShareGroupOffsetsResponse> handle(
            Request request, DescribeShareGroupOffsetsRequest query) {
        ClientAuthorization access = request.access();
        return Futures.all(
                        query.groups(),
                        wanted -> shareCoordinator
                                .describe(wanted.groupId())
                                .thenApply(found -> ClientAuthorization.unless(
                                        access.toGroup(AclOperation.DESCRIBE, wanted.groupId()), found))
                                .thenApply(result -> new DescribeShareGroupOffsetsResponseGroup(
                                        wanted.groupId(),
                                        result.fold(
                                                shareOffsets -> describe(access, wanted.topics(), shareOffsets),
                                                failure -> List.of()),
                                        result.errorCode(),
                                        result.errorMessage())))
                .thenApply(DescribeShareGroupOffsetsResponse.DEFAULT::withGroups);
    }

    @Override
    public DescribeShareGroupOffsetsResponse errorResponse(DescribeShareGroupOffsetsRequest query, ErrorCode error) {
        var refused = DescribeShareGroupOffsetsResponseGroup.DEFAULT.withErrorCode(error);
        return DescribeShareGroupOffsetsResponse.DEFAULT.withGroups(
                Lists.map(query.groups(), group -> refused.withGroupId(group.groupId())));
    }

    private List<DescribeShareGroupOffsetsResponseTopic> describe(
            ClientAuthorization access,
            @Nullable List<DescribeShareGroupOffsetsRequestTopic> named,
            Map<TopicIdPartition, SharePartitionOffset> shareOffsets) {
        if (named == null) {
            return topics
                    .named(shareOffsets.keySet(), (id, name, indexes) -> describe(id, name, indexes, shareOffsets))
                    .stream()
                    .filter(topic -> access.mayDescribe(topic.topicName()))
                    .toList();
        }
        return named.stream()
                .map(each -> {
                    if (!access.mayDescribe(each.topicName())) {
                        var refused = DescribeShareGroupOffsetsResponsePartition.DEFAULT
                                .withStartOffset(-1)
                                .withErrorCode(ErrorCode.TOPIC_AUTHORIZATION_FAILED);
                        return new DescribeShareGroupOffsetsResponseTopic(
                                each.topicName(),
                                Uuid.ZERO,
                                each.partitions().stream()
                                        .map(refused::withPartitionIndex)
                                        .toList());
                    }
                    Topic topic = topics.topic(each.topicName());
                    return describe(
                            topic == null ? Uuid.ZERO : topic.id(), each.topicName(), each.partitions(), shareOffsets);
                })
                .toList();
    }

    private static DescribeShareGroupOffsetsResponseTopic describe(
            Uuid id, String name, List<Integer> indexes, Map<TopicIdPartition, SharePartitionOffset> shareOffsets) {
        var partitions = new ArrayList<DescribeShareGroupOffsetsResponsePartition>();
        for (int index : indexes) {
            SharePartitionOffset shareOffset =
                    shareOffsets.getOrDefault(new TopicIdPartition(id, index), SharePartitionOffset.NOT_BEGUN);
            partitions.add(DescribeShareGroupOffsetsResponsePartition.DEFAULT
                    .withPartitionIndex(index)
                    .withStartOffset(shareOffset.startOffset())
                    .withLag(shareOffset.lag()));
        }
        return new DescribeShareGroupOffsetsResponseTopic(name, id, partitions);
    }
}
