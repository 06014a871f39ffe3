/**
 * What all groups have in common, and the membership protocol of consumer, Streams and share groups, whose assignments
 * the broker computes. It runs on the coordinator thread.
 *
 * <p>Such a group assigns <em>units</em>, which are partitions or tasks. Any change that affects the assignment bumps
 * the <em>group epoch</em>, and a <em>target assignment</em> is computed for that epoch. Each member reconciles its
 * <em>current assignment</em> through its own heartbeats: it revokes what it must, moves to the target's epoch, and
 * takes each new unit once the previous owner has released it. So, share groups aside, no unit has two owners.
 */
@NullMarked
package io.brooklet.coordinator.membership;

import org.jspecify.annotations.NullMarked;
