package io.brooklet.coordinator.consumer;

import io.brooklet.coordinator.membership.Subscriptions;
import io.brooklet.wire.TopicIdPartition;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The {@code range} server assignor: each subscriber gets a contiguous range of each topic, so copartitioned topics
 * line up for joins. Static members are ordered by instance id, so that a restart moves nothing.
 */
final class RangeAssignor {
    static final String NAME = "range";

    private RangeAssignor() {}

    static Map<String, SortedSet<TopicIdPartition>> assign(
            Subscriptions subscriptions, Function<String, @Nullable String> instanceIdOf) {
        Comparator<String> order = Comparator.comparing(instanceIdOf, Comparator.nullsLast(Comparator.naturalOrder()));
        var assignment = new HashMap<String, SortedSet<TopicIdPartition>>();
        subscriptions.subscribers().forEach((topic, subscribers) -> {
            List<TopicIdPartition> left = topic.partitions();
            int subscribersLeft = subscribers.size();
            for (String subscriber : subscribers.stream().sorted(order).toList()) {
                int count = (left.size() + subscribersLeft - 1) / subscribersLeft;
                assignment.computeIfAbsent(subscriber, first -> new TreeSet<>()).addAll(left.subList(0, count));
                left = left.subList(count, left.size());
                subscribersLeft--;
            }
        });
        return assignment;
    }
}
