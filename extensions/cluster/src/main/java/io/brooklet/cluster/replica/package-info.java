/**
 * This node's copies of the logs: applying committed commands to them, and filling them from another node's.
 *
 * <p>A replica holds only what is committed, so it is always a prefix of the leader's log and is never cut back. Applying a
 * command again changes nothing. One thread at a time changes a Raft group's replicas, under the group's lock.
 */
@NullMarked
package io.brooklet.cluster.replica;

import org.jspecify.annotations.NullMarked;
