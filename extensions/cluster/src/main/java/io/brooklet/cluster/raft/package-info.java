/**
 * Replicates partition logs with Apache Ratis, which does all elections and replication. No other package uses Ratis.
 *
 * <p>A {@link io.brooklet.cluster.raft.ReplicatedGroup} is one Raft group. While this node leads it, a {@link
 * io.brooklet.cluster.raft.LeaderTerm} batches the partitions' commands into entries, on the group's own thread. On
 * every node, the {@link io.brooklet.cluster.raft.RaftStateMachine} applies committed entries to the ordinary segments,
 * on Ratis's thread. The segments are the snapshot: a {@link io.brooklet.cluster.raft.RaftCheckpoint} records up to
 * which entry they are synced, and the Raft log is purged below it.
 *
 * <p>An entry is applied only if it commits in the term in which its offsets were assigned. A leader term ends at its
 * first rejected entry, so no entry is committed after one that it depends on was lost.
 */
@NullMarked
package io.brooklet.cluster.raft;

import org.jspecify.annotations.NullMarked;
