/**
 * Groups of the classic protocol, where the group leader computes the assignment and the broker distributes it.
 *
 * <p>A group goes from <em>PreparingRebalance</em> (waiting for every member's JoinGroup) to
 * <em>CompletingRebalance</em> (waiting for the leader's SyncGroup) to <em>Stable</em>, or to <em>Empty</em>. Only
 * those last two are stored. Rebalances and sessions are kept in memory: after a restart the group is as it was last
 * stored, and its members rejoin. Subscriptions and assignments are opaque bytes.
 *
 * <p>It runs on the coordinator thread. Requests and responses are the newest version's; handlers adapt older ones.
 */
@NullMarked
package io.brooklet.coordinator.classic;

import org.jspecify.annotations.NullMarked;
