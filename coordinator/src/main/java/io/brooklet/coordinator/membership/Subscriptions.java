package io.brooklet.coordinator.membership;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.wire.TopicIdPartition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The existing topics that a group subscribes to, each with its subscribers' member ids in order. */
public final class Subscriptions {
    private final SortedMap<Topic, List<String>> subscribers = new TreeMap<>(Comparator.comparing(Topic::name));
    private final long hash;

    public <M> Subscriptions(SortedMap<String, M> members, BiFunction<String, M, Stream<Topic>> topicsOf) {
        members.forEach((memberId, metadata) -> topicsOf.apply(memberId, metadata)
                .forEach(topic -> {
                    List<String> ids = subscribers.computeIfAbsent(topic, first -> new ArrayList<>());
                    if (ids.isEmpty() || !ids.get(ids.size() - 1).equals(memberId)) {
                        ids.add(memberId);
                    }
                }));
        hash = hashOf(subscribers.keySet());
    }

    /** Changes if a topic is added, removed or recreated, or gains partitions. It is 0 for no topics. */
    public static long hashOf(Collection<Topic> topics) {
        long sum = 0;
        for (Topic topic : topics) {
            sum += topic.id().high() + (topic.id().low() | 1) * topic.partitionCount();
        }
        return sum;
    }

    public long hash() {
        return hash;
    }

    /** Each topic's subscribers, sorted by topic name. */
    public SortedMap<Topic, List<String>> subscribers() {
        return subscribers;
    }

    /** The partitions, grouped by their set of subscribers. The pools with the fewest subscribers come first. */
    public List<UniformAssignor.Pool<TopicIdPartition>> pools() {
        var pools = new LinkedHashMap<List<String>, List<TopicIdPartition>>();
        subscribers.forEach((topic, ids) ->
                pools.computeIfAbsent(ids, first -> new ArrayList<>()).addAll(topic.partitions()));
        return pools.entrySet().stream()
                .map(pool -> new UniformAssignor.Pool<>(pool.getKey(), pool.getValue()))
                .sorted(Comparator.comparingInt(pool -> pool.members().size()))
                .toList();
    }
}
