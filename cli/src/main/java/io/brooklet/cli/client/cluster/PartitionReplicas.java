package io.brooklet.cli.client.cluster;

import java.util.List;
import org.apache.kafka.common.TopicPartition;

/**
 * Where a partition is.
 *
 * @param replicas the preferred leader first
 * @param sizeBytes that of its largest replica on a node that is up
 */
public record PartitionReplicas(String topic, int partition, List<Integer> replicas, long sizeBytes) {
    TopicPartition id() {
        return new TopicPartition(topic, partition);
    }
}
