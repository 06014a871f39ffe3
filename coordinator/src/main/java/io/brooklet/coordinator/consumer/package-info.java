/**
 * Consumer groups of KIP-848, in which the broker assigns partitions. Classic consumers can be members too, so a live
 * group can migrate between the two protocols. It runs on the coordinator thread.
 */
@NullMarked
package io.brooklet.coordinator.consumer;

import org.jspecify.annotations.NullMarked;
