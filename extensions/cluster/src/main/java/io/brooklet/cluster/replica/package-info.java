/**
 * This node's replicas: applying committed commands to them, and copying them from a peer.
 *
 * <p>A replica holds only committed records, so it is always a prefix of the leader's log and is never truncated.
 * Applying a command is idempotent. A Raft group's replicas are changed only under the group's lock. A replica that is
 * moving to this node is in no group here yet, and only its copy changes it.
 */
@NullMarked
package io.brooklet.cluster.replica;

import org.jspecify.annotations.NullMarked;
