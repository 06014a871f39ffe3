package io.brooklet.coordinator.streams;

import io.brooklet.coordinator.membership.TopicPermissions;
import io.brooklet.wire.stored.StreamsGroupTopologyValue.TopicInfo;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Creates the changelog and repartition topics that topologies call for. */
public interface InternalTopics {
    /** Completes with the reason for each topic that could not be created. */
    CompletableFuture<Map<String, String>> create(List<TopicInfo> topics, TopicPermissions permissions);
}
