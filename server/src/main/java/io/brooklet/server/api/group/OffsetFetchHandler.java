package io.brooklet.server.api.group;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.policy.Operation;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.security.Access;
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
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** OffsetFetch, versions 0 to 10. */
public record OffsetFetchHandler(TopicCatalog catalog, GroupCoordinator groups) implements Handler<OffsetFetchRequest> {
    private static final int FIRST_VERSION_WITH_A_GROUP_ERROR = 2;
    private static final int FIRST_BATCHED_VERSION = 8;

    @Override
    public CompletableFuture<OffsetFetchResponse> handle(Request request, OffsetFetchRequest query) {
        if (request.version() >= FIRST_BATCHED_VERSION) {
            return Futures.all(query.groups(), group -> fetch(request.access(), group, query.requireStable()))
                    .thenApply(OffsetFetchResponse.DEFAULT::withGroups);
        }
        List<OffsetFetchRequestTopic> named = query.topics();
        List<OffsetFetchRequestTopics> topics = named == null
                ? null
                : named.stream()
                        .map(topic -> new OffsetFetchRequestTopics(topic.name(), Uuid.ZERO, topic.partitionIndexes()))
                        .toList();
        return fetch(
                        request.access(),
                        OffsetFetchRequestGroup.DEFAULT
                                .withGroupId(query.groupId())
                                .withTopics(topics),
                        query.requireStable())
                .thenApply(group ->
                        group.errorCode() != ErrorCode.NONE && request.version() < FIRST_VERSION_WITH_A_GROUP_ERROR
                                ? refuseEach(requireNonNullElse(named, List.of()), group.errorCode())
                                : unbatch(group));
    }

    /** A topic that the client may not see is refused if it was asked for, and otherwise left out. */
    private CompletableFuture<OffsetFetchResponseGroup> fetch(
            Access access, OffsetFetchRequestGroup wanted, boolean requireStable) {
        ErrorCode verdict = access.toGroup(Operation.DESCRIBE, wanted.groupId());
        if (verdict != ErrorCode.NONE) {
            return completedFuture(new OffsetFetchResponseGroup(wanted.groupId(), List.of(), verdict));
        }
        return groups.fetchOffsets(wanted, requireStable).thenApply(found -> {
            var shown = new ArrayList<OffsetFetchResponse.OffsetFetchResponseTopics>();
            for (OffsetFetchResponse.OffsetFetchResponseTopics topic : found.topics()) {
                Topic byId = catalog.topic(topic.topicId());
                String name = byId != null ? byId.name() : topic.name();
                if (name.isEmpty() || access.mayDescribe(name)) {
                    shown.add(topic);
                } else if (wanted.topics() != null) {
                    shown.add(topic.withPartitions(topic.partitions().stream()
                            .map(each -> new OffsetFetchResponse.OffsetFetchResponsePartitions(
                                    each.partitionIndex(), -1, -1, "", ErrorCode.TOPIC_AUTHORIZATION_FAILED))
                            .toList()));
                }
            }
            return found.withTopics(shown);
        });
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
