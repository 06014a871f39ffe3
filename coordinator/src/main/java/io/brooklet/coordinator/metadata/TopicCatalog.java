package io.brooklet.coordinator.metadata;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks up committed topics by name or id. Thread-safe. */
public interface TopicCatalog {
    @Nullable
    Topic topic(String name);

    @Nullable
    Topic topic(Uuid id);

    /** For a request whose newer versions give an id, and whose older ones leave that zero and give a name. */
    default @Nullable Topic topic(Uuid id, String name) {
        return id.isZero() ? topic(name) : topic(id);
    }

    /** The name of a topic that is given by its id, or else by its name. For an unknown id, that is the id as text. */
    default String nameOf(Uuid id, @Nullable String name) {
        if (id.isZero()) {
            return requireNonNullElse(name, "");
        }
        Topic topic = topic(id);
        return topic != null ? topic.name() : id.toString();
    }

    /** In no particular order. */
    Collection<Topic> topics();

    /** Increases with every change to the topics, to invalidate caches. */
    long version();

    /** The topics among the names that exist. */
    default Stream<Topic> existing(Collection<String> names) {
        return names.stream().map(this::topic).filter(Objects::nonNull);
    }

    /** Resolves the topic id to its name. Empty if the topic does not exist. */
    default Optional<TopicPartition> named(TopicIdPartition partition) {
        return Optional.ofNullable(topic(partition.topicId()))
                .map(topic -> new TopicPartition(topic.name(), partition.partition()));
    }

    /** Groups partitions by topic, with each topic's id and name. Topics that do not exist are left out. */
    default <T> List<T> named(Collection<TopicIdPartition> partitions, Named<T> entry) {
        var entries = new ArrayList<T>();
        for (Map.Entry<Uuid, List<Integer>> each : TopicIdPartition.byTopic(partitions, Map::entry)) {
            Topic topic = topic(each.getKey());
            if (topic != null) {
                entries.add(entry.of(topic.id(), topic.name(), each.getValue()));
            }
        }
        return entries;
    }

    /** Makes one topic's entry in a message. */
    interface Named<T> {
        T of(Uuid id, String name, List<Integer> partitions);
    }
}
