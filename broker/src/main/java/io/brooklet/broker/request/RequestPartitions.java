package io.brooklet.broker.request;

import io.brooklet.wire.TopicPartition;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Flattens a request's list of topics for {@link ApiHandler#partitionsOf}. */
public final class RequestPartitions {
    /** The partition number that stands for a topic which is named as a whole. */
    public static final int WHOLE_TOPIC = -1;

    private RequestPartitions() {}

    /** Returns a new list, which the caller may add to. */
    public static <T> List<TopicPartition> of(
            List<T> topics, Function<T, String> name, Function<T, List<Integer>> indexes) {
        var partitions = new ArrayList<TopicPartition>();
        for (T topic : topics) {
            String topicName = name.apply(topic);
            indexes.apply(topic).forEach(index -> partitions.add(new TopicPartition(topicName, index)));
        }
        return partitions;
    }

    public static <T> List<TopicPartition> ofTopics(List<T> topics, Function<T, String> name) {
        return of(topics, name, topic -> List.of(WHOLE_TOPIC));
    }
}
