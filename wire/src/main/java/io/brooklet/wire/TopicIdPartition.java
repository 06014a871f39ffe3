package io.brooklet.wire;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A partition, identified by its topic id and index. */
public record TopicIdPartition(Uuid topicId, int partition) implements Comparable<TopicIdPartition> {
    /** Flattens a message's list of topic ids, each with its partition indexes. */
    public static <T> SortedSet<TopicIdPartition> flatten(
            List<T> topics, Function<T, Uuid> id, Function<T, List<Integer>> indexes) {
        var partitions = new TreeSet<TopicIdPartition>();
        for (T topic : topics) {
            indexes.apply(topic).forEach(index -> partitions.add(new TopicIdPartition(id.apply(topic), index)));
        }
        return partitions;
    }

    /** The reverse of {@link #flatten}, in the order given. */
    public static <T> List<T> byTopic(
            Collection<TopicIdPartition> partitions, BiFunction<Uuid, List<Integer>, T> topic) {
        return byTopic(partitions, TopicIdPartition::partition, topic);
    }

    /** Builds an entry for each partition, grouped by topic. */
    public static <P, T> List<T> byTopic(
            Collection<TopicIdPartition> partitions,
            Function<TopicIdPartition, P> entry,
            BiFunction<Uuid, List<P>, T> topic) {
        var entries = new LinkedHashMap<Uuid, List<P>>();
        for (TopicIdPartition each : partitions) {
            entries.computeIfAbsent(each.topicId, id -> new ArrayList<>()).add(entry.apply(each));
        }
        var topics = new ArrayList<T>();
        entries.forEach((id, ofTopic) -> topics.add(topic.apply(id, ofTopic)));
        return topics;
    }

    @Override
    public int compareTo(TopicIdPartition other) {
        int order = Long.compare(topicId.high(), other.topicId.high());
        order = order != 0 ? order : Long.compare(topicId.low(), other.topicId.low());
        return order != 0 ? order : Integer.compare(partition, other.partition);
    }
}
