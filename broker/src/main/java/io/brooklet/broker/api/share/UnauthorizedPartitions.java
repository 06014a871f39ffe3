package io.brooklet.broker.api.share;

import static java.util.Objects.requireNonNull;

import io.brooklet.broker.security.ClientAuthorization;
import io.brooklet.broker.share.ShareSessions;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.sharepartition.Acknowledgement;
import io.brooklet.coordinator.sharepartition.ShareCoordinatorClient;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Filters the partitions that a share consumer may not read out of its request, and gives each an authorization error.
 */
record UnauthorizedPartitions(TopicCatalog topics, ClientAuthorization access) {
    /** An unknown topic is left for the share coordinator to reject. */
    boolean cover(TopicIdPartition id) {
        Topic topic = topics.topic(id.topicId());
        return topic != null && !access.mayRead(topic.name());
    }

    /** Runs the work on the authorized partitions, and adds an error for each of the others. */
    <T> CompletableFuture<Map<TopicIdPartition, Result<T>>> around(
            Collection<TopicIdPartition> wanted,
            Function<List<TopicIdPartition>, CompletableFuture<Map<TopicIdPartition, Result<T>>>> work) {
        Map<Boolean, List<TopicIdPartition>> denied = wanted.stream().collect(Collectors.partitioningBy(this::cover));
        return work.apply(requireNonNull(denied.get(false))).thenApply(results -> {
            var all = new LinkedHashMap<>(results);
            requireNonNull(denied.get(true))
                    .forEach(id -> all.put(id, ClientAuthorization.refusal(ErrorCode.TOPIC_AUTHORIZATION_FAILED)));
            return all;
        });
    }

    CompletableFuture<Map<TopicIdPartition, Result<TopicIdPartition>>> acknowledge(
            ShareCoordinatorClient shareCoordinator,
            ShareSessions.Member member,
            Map<TopicIdPartition, List<Acknowledgement>> sent,
            boolean renews) {
        return around(sent.keySet(), readable -> {
            var kept = new LinkedHashMap<TopicIdPartition, List<Acknowledgement>>();
            readable.forEach(id -> kept.put(id, sent.get(id)));
            return shareCoordinator.acknowledge(member.groupId(), member.id(), kept, renews);
        });
    }
}
