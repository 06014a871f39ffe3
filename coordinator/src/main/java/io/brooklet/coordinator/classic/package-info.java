/**
 * Groups of the classic protocol, in which the members compute the assignment and the broker is a barrier.
 *
 * <p>A group goes from <em>PreparingRebalance</em> (waiting for every member's JoinGroup) to
 * <em>CompletingRebalance</em> (waiting for the leader's SyncGroup) to <em>Stable</em>, or to <em>Empty</em>. Only those
 * last two are stored. A rebalance, and every session, is transient: after a restart the group is as it was last
 * stored, and its members rejoin. Subscriptions and assignments are opaque bytes.
 *
 * <p>It runs on the coordinators' thread. Requests and replies are the newest version's; handlers adapt older ones.
 */
@NullMarked
package io.brooklet.coordinator.classic;

import org.jspecify.annotations.NullMarked;
