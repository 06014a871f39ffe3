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
        var shares = new HashMap<String, SortedSet<TopicIdPartition>>();
        subscriptions.readers().forEach((topic, readers) -> {
            List<TopicIdPartition> left = topic.partitions();
            int readersLeft = readers.size();
            for (String reader : readers.stream().sorted(order).toList()) {
                int count = (left.size() + readersLeft - 1) / readersLeft;
                shares.computeIfAbsent(reader, first -> new TreeSet<>()).addAll(left.subList(0, count));
                left = left.subList(count, left.size());
                readersLeft--;
            }
        });
        return shares;
    }
}
