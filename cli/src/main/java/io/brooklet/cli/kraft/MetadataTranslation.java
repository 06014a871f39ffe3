package io.brooklet.cli.kraft;

import io.brooklet.broker.node.InternalTopicLogs;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.GroupConfig;
import io.brooklet.broker.settings.TopicSettings;
import io.brooklet.coordinator.metadata.MetadataRecord;
import io.brooklet.coordinator.metadata.MetadataStateMachine;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** Converts KRaft's state to Brooklet's metadata records. A config that Brooklet rejects is dropped with a notice. */
record MetadataTranslation(KraftState kraft, BrokerSettings defaults, Consumer<String> notices) {
    /** Internal topics keep their ids, but get Brooklet's partition counts and configs. */
    List<Topic> topics() {
        Map<String, MetadataStateMachine.TopicDefinition> internal = InternalTopicLogs.shapes(defaults);
        var topics = new ArrayList<Topic>();
        for (Topic topic : kraft.topics()) {
            MetadataStateMachine.TopicDefinition definition = internal.get(topic.name());
            topics.add(
                    definition != null
                            ? new Topic(topic.name(), topic.id(), definition.partitionCount(), definition.settings())
                            : new Topic(
                                    topic.name(),
                                    topic.id(),
                                    topic.partitionCount(),
                                    usable(
                                            "the topic " + topic.name(),
                                            topic.settings(),
                                            one -> TopicSettings.validate(one, defaults))));
        }
        return topics;
    }

    /** The node's dynamic configs become cluster-wide defaults, so that they apply whatever the new node.id is. */
    List<StoredRecord> records(List<Topic> topics, int nodeId) {
        var records = new ArrayList<StoredRecord>();
        Map<String, Map<String, String>> brokers = kraft.settingsOf(KraftState.BROKER);
        var ofBroker = new TreeMap<>(brokers.getOrDefault("", Map.of()));
        ofBroker.putAll(brokers.getOrDefault(Integer.toString(nodeId), Map.of()));
        records.add(new MetadataRecord.BrokerSettingsPut(
                        "", usable("the broker", ofBroker, one -> defaults.validateChanges("", one)))
                .encode());
        records.add(new MetadataRecord.ProducerIdsReserved(kraft.nextProducerId()).encode());
        topics.forEach(topic -> records.add(new MetadataRecord.TopicPut(topic).encode()));
        kraft.settingsOf(KraftState.GROUP)
                .forEach((group, settings) -> records.add(new MetadataRecord.GroupSettingsPut(
                                group,
                                usable(
                                        "the group " + Printable.of(group),
                                        settings,
                                        one -> GroupConfig.validate(one, defaults)))
                        .encode()));
        kraft.policies().forEach(policy -> records.add(policy.encode()));
        return records;
    }

    private Map<String, String> usable(
            String owner,
            Map<String, String> settings,
            Function<Map<String, String>, Result<Map<String, String>>> validation) {
        if (validation.apply(settings) instanceof Result.Ok<Map<String, String>> all) {
            return all.value();
        }
        var kept = new TreeMap<String, String>();
        settings.forEach((name, value) -> {
            Result<Map<String, String>> result = validation.apply(Map.of(name, value));
            if (result instanceof Result.Ok<Map<String, String>> valid) {
                kept.putAll(valid.value());
            } else {
                notices.accept("Left out " + Printable.of(name) + " of " + owner + ". " + result.errorMessage());
            }
        });
        return kept;
    }
}
