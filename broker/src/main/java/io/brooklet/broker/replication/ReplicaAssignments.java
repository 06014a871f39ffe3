package io.brooklet.broker.replication;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.coordinator.metadata.MetadataStateMachine;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.wire.TopicPartition;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Which brokers have which partitions. The defaults are those of a single broker. Any thread may ask. */
public interface ReplicaAssignments {
    ReplicaAssignments SINGLE_BROKER = new ReplicaAssignments() {};

    /** A reassignment that waits for a replica to catch up. */
    record Reassignment(List<Integer> from, List<Integer> to) {}

    /** Whether a topic has replica lists of its own, which can be changed. */
    default boolean areStored() {
        return false;
    }

    /** Whether this node keeps a log of the partition. */
    default boolean isHosted(Topic topic, int partition) {
        return true;
    }

    /** A new partition that is given fewer replicas gets this many, and no reassignment can take one below that. */
    default int minReplicationFactor() {
        return 1;
    }

    /** The lists to store for new partitions. */
    default List<List<Integer>> place(
            MetadataStateMachine machine, String topic, int firstPartition, int count, int factor) {
        return List.of();
    }

    /** The lists to store for the topic's present partitions. */
    default List<List<Integer>> of(Topic topic) {
        return topic.replicas();
    }

    /** Kafka's eligible leader replicas: those outside the ISR that have every committed record. */
    default List<Integer> eligibleLeadersOf(TopicPartition partition) {
        return List.of();
    }

    default @Nullable Reassignment reassignmentOf(TopicPartition partition) {
        return null;
    }

    /** Makes the preferred replica the leader, or else any live replica of a partition that has none. The result is whether it could. */
    default CompletableFuture<Boolean> elect(TopicPartition partition, boolean unclean) {
        return completedFuture(false);
    }
}
