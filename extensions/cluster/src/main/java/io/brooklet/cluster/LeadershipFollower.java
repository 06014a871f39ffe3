package io.brooklet.cluster;

import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.cluster.replica.Replicas;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.TopicPartition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Acts on the partitions whose leadership this node has gained or lost, by an election or a reassignment. It loads and
 * unloads the coordinators' shards, and wakes the fetches that must now fail. It is thread-safe.
 */
final class LeadershipFollower {
    private static final List<String> INTERNAL =
            List.of(Topic.CONSUMER_OFFSETS, Topic.TRANSACTION_STATE, Topic.SHARE_GROUP_STATE);

    private final Coordinators coordinators;
    private final Leadership leadership;
    private final Replicas replicas;

    /** The leader epoch in which each shard was loaded. */
    private final Map<TopicPartition, Integer> loaded = new HashMap<>();

    LeadershipFollower(Coordinators coordinators, Leadership leadership, Replicas replicas) {
        this.coordinators = coordinators;
        this.leadership = leadership;
        this.replicas = replicas;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A shard that cannot be loaded says so, and refuses its requests.
    synchronized void updateShards() {
        var led = new HashMap<TopicPartition, Integer>();
        for (Topic topic : replicas.partitions().existing(INTERNAL).toList()) {
            for (int index = 0; index < topic.partitionCount(); index++) {
                var id = new TopicPartition(topic.name(), index);
                Leadership.Leader leader = leadership.leaderOf(id);
                if (leadership.isLocal(leader.nodeId())) {
                    led.put(id, leader.epoch());
                }
            }
        }
        if (!led.equals(loaded)) {
            coordinators.unload(id -> loaded.containsKey(id) && !Objects.equals(loaded.get(id), led.get(id)));
            coordinators.load(id -> led.containsKey(id) && !Objects.equals(loaded.get(id), led.get(id)));
            loaded.clear();
            loaded.putAll(led);
        }
    }

    /** Wakes the fetches that wait on the group's partitions. */
    void wakeFetches(int group) {
        replicas.of(group).forEach(this::wake);
    }

    void wakeFetchesOfSealed() {
        replicas.metadata().moving().forEach((id, placement) -> {
            if (placement.isSealed()) {
                wake(id);
            }
        });
    }

    private void wake(TopicIdPartition id) {
        if (replicas.partitions().replica(id) instanceof Result.Ok<Partition> open) {
            open.value().highWatermark().wake();
        }
    }
}
