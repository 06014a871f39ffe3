package io.brooklet.broker.replication;

import io.brooklet.broker.settings.Endpoint;
import io.brooklet.wire.TopicPartition;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The single source of truth on which brokers exist, and which of them leads each partition. Any thread may ask. */
public interface Leadership {

    int NOBODY = -1;
    long NO_REPLICA = -1;

    /** The name under which {@link #leaderOf} knows the metadata log. No topic can have it. */
    TopicPartition METADATA = new TopicPartition("(metadata)", 0);

    /** A broker, and its advertised address on each listener. */
    record Node(int id, @Nullable String rack, Map<String, Endpoint> endpoints) {}

    /**
     * A partition's leader, leader epoch, replicas and ISR.
     *
     * @param nodeId {@link #NOBODY} during an election. It is this node's id only once it has applied all earlier
     *     commands
     * @param replicas the preferred leader first
     */
    record Leader(int nodeId, int epoch, List<Integer> replicas, List<Integer> inSync) {}

    int localNodeId();

    /** Whether this broker serves the partitions that the node leads. */
    default boolean isLocal(int nodeId) {
        return nodeId == localNodeId();
    }

    int controllerId();

    /** Of all the nodes. */
    List<Integer> nodeIds();

    /** Those that are serving. */
    List<Node> nodes();

    default boolean seesMajority() {
        return 2 * nodes().size() > nodeIds().size();
    }

    Leader leaderOf(TopicPartition partition);

    default ReplicaAssignments assignments() {
        return ReplicaAssignments.SINGLE_BROKER;
    }

    /** The brokers that are registered but not running. Metadata lists their replicas as offline. */
    default List<Node> fencedNodes() {
        return List.of();
    }

    /** How far consumers may read from this broker where it is a follower, or {@link #NO_REPLICA} if they may not. */
    default long followerEndOffset(TopicPartition partition) {
        return NO_REPLICA;
    }

    /** The follower that a consumer in the rack should fetch the offset from, or {@link #NOBODY}. */
    default int preferredReadReplica(TopicPartition partition, String rack, long offset) {
        return NOBODY;
    }
}
