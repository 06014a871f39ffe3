package io.brooklet.server.api.share;

import io.brooklet.coordinator.delivery.Deliveries;
import io.brooklet.coordinator.delivery.Standing;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.security.Access;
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

/** DescribeShareGroupOffsets, versions 0 and 1. Having no position is not an error, even for an unknown group or topic. */
public record DescribeShareGroupOffsetsHandler(TopicCatalog topics, Deliveries delivery)
        implements Handler<DescribeShareGroupOffsetsRequest> {
    @Override
    public CompletableFuture<DescribeShareGroupOffsetsResponse> handle(
            Request request, DescribeShareGroupOffsetsRequest query) {
        Access access = request.access();
        return Futures.all(
                        query.groups(),
                        wanted -> delivery.describe(wanted.groupId())
                                .thenApply(found ->
                                        Access.unless(access.toGroup(Operation.DESCRIBE, wanted.groupId()), found))
                                .thenApply(result -> new DescribeShareGroupOffsetsResponseGroup(
                                        wanted.groupId(),
                                        result.fold(
                                                standings -> describe(access, wanted.topics(), standings),
                                                failure -> List.of()),
                                        result.errorCode(),
                                        result.errorMessage())))
                .thenApply(DescribeShareGroupOffsetsResponse.DEFAULT::withGroups);
    }

    private List<DescribeShareGroupOffsetsResponseTopic> describe(
            Access access,
            @Nullable List<DescribeShareGroupOffsetsRequestTopic> named,
            Map<TopicIdPartition, Standing> standings) {
        if (named == null) {
            return topics
                    .named(standings.keySet(), (id, name, indexes) -> describe(id, name, indexes, standings))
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
                            topic == null ? Uuid.ZERO : topic.id(), each.topicName(), each.partitions(), standings);
                })
                .toList();
    }

    private static DescribeShareGroupOffsetsResponseTopic describe(
            Uuid id, String name, List<Integer> indexes, Map<TopicIdPartition, Standing> standings) {
        var partitions = new ArrayList<DescribeShareGroupOffsetsResponsePartition>();
        for (int index : indexes) {
            Standing standing = standings.getOrDefault(new TopicIdPartition(id, index), Standing.NOT_BEGUN);
            partitions.add(DescribeShareGroupOffsetsResponsePartition.DEFAULT
                    .withPartitionIndex(index)
                    .withStartOffset(standing.startOffset())
                    .withLag(standing.lag()));
        }
        return new DescribeShareGroupOffsetsResponseTopic(name, id, partitions);
    }
}
