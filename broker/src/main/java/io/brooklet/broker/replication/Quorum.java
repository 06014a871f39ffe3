package io.brooklet.broker.replication;

import io.brooklet.wire.Bytes;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/**
 * The state of a cluster's Raft groups as one node sees it, and the operations that move their leaders. Any thread may
 * use it.
 */
public interface Quorum {
    /**
     * Partitions that are replicated together, and so share their leader.
     *
     * @param replicas one for each of its nodes, by id
     */
    record RaftGroup(String name, Leadership.Leader leader, List<ReplicaProgress> replicas) {}

    /**
     * One node's replication progress in a Raft group. An entry holds the commands that were committed together.
     *
     * @param appliedIndex the last entry that it is known to have applied, or -1
     * @param lagEntries how far that is behind the most advanced node
     */
    record ReplicaProgress(int nodeId, boolean reachable, long appliedIndex, long lagEntries) {}

    /** The metadata's group, and then those of the partitions. */
    List<RaftGroup> groups();

    String nameOfGroup(TopicPartition partition);

    /**
     * Transfers a Raft group's leadership to a node. If that is this node, it stays leader until something fails, even
     * if another is preferred. The result is whether the transfer happened.
     */
    CompletableFuture<Boolean> moveLeader(String group, int nodeId);

    /** Whether it is this node, or has answered this node's last status request. */
    boolean isReachable(int nodeId);

    /** Removes a node that has no vote and no replica from the cluster. */
    CompletableFuture<Result<Integer>> unregister(int nodeId);

    /**
     * Sends bytes to another node's {@link #answerWith} handler, once that node has all the metadata that this one has.
     * It fails if the node is or becomes unreachable. Each call has its own thread at both ends, so a handler may ask too.
     */
    CompletableFuture<Result<Bytes>> ask(int nodeId, Bytes request);

    /** The handler may block. Its thread is never interrupted. */
    void answerWith(UnaryOperator<Bytes> handler);

    /** Drops all traffic between this node and the others, or stops dropping it. Clients can still reach this node. */
    void setIsolated(boolean isolated);
}
