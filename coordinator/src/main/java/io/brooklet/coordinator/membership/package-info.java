/**
 * What the groups of a shard have in common, and above all the three kinds whose assignments the broker computes:
 * consumer, Streams and share groups. It runs on the coordinator's thread.
 *
 * <p>Such a group hands out <em>units</em>, which are partitions or tasks. Whatever could change who should have which
 * raises the <em>group epoch</em>. A <em>target</em> is then computed for that epoch. Each member moves from what it
 * <em>holds</em> to its target through its own heartbeats, with no barrier: first it gives up what it must, then it takes
 * the target's epoch, and then each new unit as soon as the last holder has let go. So no unit ever has two owners.
 */
@NullMarked
package io.brooklet.coordinator.membership;

import org.jspecify.annotations.NullMarked;
