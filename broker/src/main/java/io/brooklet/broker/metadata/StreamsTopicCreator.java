package io.brooklet.broker.metadata;

import io.brooklet.coordinator.membership.TopicPermissions;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.streams.InternalTopics;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.stored.StreamsGroupTopologyValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** Creates the internal topics of Streams groups, as a client's CreateTopics would. */
public record StreamsTopicCreator(Controller controller) implements InternalTopics {
    @Override
    public CompletableFuture<Map<String, String>> create(
            List<StreamsGroupTopologyValue.TopicInfo> topics, TopicPermissions rights) {
        var wanted = new ArrayList<Controller.NewTopic>();
        var failures = new TreeMap<String, String>();
        for (StreamsGroupTopologyValue.TopicInfo topic : topics) {
            if (!rights.mayCreate(topic.name())) {
                failures.put(topic.name(), "No ACL allows the member to create it.");
                continue;
            }
            var settings = new HashMap<String, String>();
            topic.topicConfigs().forEach(config -> settings.put(config.key(), config.value()));
            wanted.add(controller.newTopic(
                    topic.name(),
                    topic.partitions(),
                    topic.replicationFactor() == 0 ? -1 : topic.replicationFactor(),
                    settings));
        }
        return controller.create(wanted, false).thenApply(results -> {
            for (int i = 0; i < wanted.size(); i++) {
                if (results.get(i) instanceof Result.Failed<Topic> failed
                        && failed.errorCode() != ErrorCode.TOPIC_ALREADY_EXISTS) {
                    failures.put(wanted.get(i).name(), failed.failure().message());
                }
            }
            return failures;
        });
    }
}
