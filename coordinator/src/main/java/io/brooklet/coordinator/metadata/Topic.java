package io.brooklet.coordinator.metadata;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Printable;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.Uuid;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A topic's name, id, partition count and settings.
 *
 * @param settings only the topic's overrides, without the broker's defaults
 * @param replicas the brokers that each partition is assigned to, the preferred leader first. It is empty on a single broker
 * @param placements where each partition is now. It is empty except in a cluster
 */
public record Topic(
        String name,
        Uuid id,
        int partitionCount,
        Map<String, String> settings,
        List<List<Integer>> replicas,
        List<Placement> placements) {
    public static final String CONSUMER_OFFSETS = "__consumer_offsets";

    public static final String TRANSACTION_STATE = "__transaction_state";

    public static final String SHARE_GROUP_STATE = "__share_group_state";

    /** Kafka's name for its metadata log, which no topic may have. */
    public static final String CLUSTER_METADATA = "__cluster_metadata";

    private static final Set<String> INTERNAL = Set.of(CONSUMER_OFFSETS, TRANSACTION_STATE, SHARE_GROUP_STATE);

    public Topic {
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
        replicas = List.copyOf(replicas);
        placements = List.copyOf(placements);
    }

    public Topic(String name, Uuid id, int partitionCount, Map<String, String> settings, List<List<Integer>> replicas) {
        this(name, id, partitionCount, settings, replicas, List.of());
    }

    public Topic(String name, Uuid id, int partitionCount, Map<String, String> settings) {
        this(name, id, partitionCount, settings, List.of());
    }

    /** Whether the name is that of a topic which only the broker may create, change or write to. */
    public static boolean isInternal(String name) {
        return INTERNAL.contains(name);
    }

    public static Failure unknown(String name) {
        return new Failure(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, "There is no topic " + Printable.of(name) + ".");
    }

    public static Failure unknown(Uuid id) {
        return new Failure(ErrorCode.UNKNOWN_TOPIC_ID, "No topic has the id " + id + ".");
    }

    public Topic placed(List<List<Integer>> assigned, List<Placement> present) {
        return new Topic(name, id, partitionCount, settings, assigned, present);
    }

    public List<TopicIdPartition> partitions() {
        return IntStream.range(0, partitionCount)
                .mapToObj(index -> new TopicIdPartition(id, index))
                .toList();
    }

    public boolean hasPartition(int partition) {
        return partition >= 0 && partition < partitionCount;
    }
}
