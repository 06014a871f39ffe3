package io.brooklet.server.api.cluster;

import io.brooklet.server.partition.HostedTopic;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.replication.Leadership;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.TopicPartition;
import java.util.List;

/** Where a partition is served from. One that is offline has no leader. */
record Placement(
        ErrorCode error,
        int leaderId,
        int leaderEpoch,
        List<Integer> replicas,
        List<Integer> inSync,
        List<Integer> offline) {

    static Placement of(HostedTopic topic, int index, Leadership leadership) {
        Leadership.Leader leader =
                leadership.leaderOf(new TopicPartition(topic.topic().name(), index));
        if (topic.leader(index, Partition.ANY_EPOCH).errorCode() == ErrorCode.KAFKA_STORAGE_ERROR) {
            return new Placement(
                    ErrorCode.LEADER_NOT_AVAILABLE,
                    -1,
                    leader.epoch(),
                    leader.replicas(),
                    List.of(),
                    List.of(leadership.localNodeId()));
        }
        return new Placement(
                ErrorCode.NONE, leader.nodeId(), leader.epoch(), leader.replicas(), leader.inSync(), List.of());
    }
}
