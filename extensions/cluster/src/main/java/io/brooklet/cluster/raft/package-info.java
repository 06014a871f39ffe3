/**
 * Brooklet's logs on Apache Ratis, which does all the electing and replicating. This is the only package that knows it.
 *
 * <p>A {@link io.brooklet.cluster.raft.ReplicatedGroup} is one Raft group. While this node leads it, a {@link
 * io.brooklet.cluster.raft.LeaderTerm} gathers the partitions' commands into entries, on the group's own thread. On every node,
 * Ratis's thread has the {@link io.brooklet.cluster.raft.RaftStateMachine} write committed entries to the ordinary segments. Those are
 * the snapshot: a {@link io.brooklet.cluster.raft.RaftCheckpoint} says up to which entry they are synced, and the Raft log is purged
 * below it.
 *
 * <p>An entry counts only in the term in which its offsets were given out. A tenure ends at its first refused entry, so no
 * entry is ever committed after one that it builds on was not.
 */
@NullMarked
package io.brooklet.cluster.raft;

import org.jspecify.annotations.NullMarked;
