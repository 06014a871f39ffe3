package io.brooklet.wire;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One partition of a topic. It prints as the name of its folder. */
public record TopicPartition(String topic, int partition) implements Comparable<TopicPartition> {
    /** Groups partition indexes by topic, both in the order given. */
    public static Map<String, List<Integer>> byTopic(Collection<TopicPartition> partitions) {
        var indexes = new LinkedHashMap<String, List<Integer>>();
        for (TopicPartition each : partitions) {
            indexes.computeIfAbsent(each.topic, name -> new ArrayList<>()).add(each.partition);
        }
        return indexes;
    }

    @Override
    public int compareTo(TopicPartition other) {
        int byTopic = topic.compareTo(other.topic);
        return byTopic != 0 ? byTopic : Integer.compare(partition, other.partition);
    }

    @Override
    public String toString() {
        return topic + "-" + partition;
    }
}
