package io.brooklet.broker.replication;

import io.brooklet.wire.TopicPartition;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A cluster as one of its nodes sees it, for people and for tests. Any thread may use it. */
public interface Quorum {
    /**
     * Partitions that are replicated together, and so share their leader.
     *
     * @param replicas one for each node, by id
     */
    record RaftGroup(String name, Leadership.Leader leader, List<ReplicaProgress> replicas) {}

    /**
     * How far one node is with a group's log. An entry holds the commands that were committed together.
     *
     * @param appliedIndex the last entry that it is known to have applied, or -1
     * @param lagEntries how far that is behind the most advanced node
     */
    record ReplicaProgress(int nodeId, boolean reachable, long appliedIndex, long lagEntries) {}

    /** The metadata's group, and then those of the partitions. */
    List<RaftGroup> groups();

    String nameOfGroup(TopicPartition partition);

    /**
     * Has a node lead the group of that name. If that is this node, it keeps the group until something fails, though
     * another is preferred. The result is whether the leader has handed the group over.
     */
    CompletableFuture<Boolean> moveLeader(String group, int nodeId);

    /** Drops all that this node and the others send each other, or stops doing so. Its clients still reach it. */
    void setIsolated(boolean isolated);
}
