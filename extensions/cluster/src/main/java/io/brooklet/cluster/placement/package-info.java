/**
 * Which nodes a cluster has, which of them have each partition, and how a partition moves.
 *
 * <p>A Raft group's nodes never change. There is a group for each set of replicas and preferred leader that is in use, and
 * a partition is reassigned by moving it to another group. Its new replicas copy its segments while it is still written
 * to. Then the metadata seals it, its old group commits a barrier, the new replicas copy the rest, and the metadata puts it
 * in the new group. Each step can be repeated by the old group's next leader, and a seal can be lifted.
 *
 * <p>Changes of the metadata run on the controller's thread. One thread drives the moves out of the groups that this node
 * leads, and each copy has a thread while it lasts.
 */
@NullMarked
package io.brooklet.cluster.placement;

import org.jspecify.annotations.NullMarked;
