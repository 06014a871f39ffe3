/**
 * Consumer groups of KIP-848, whose units are partitions. Classic consumers can be members too, so a group can move from
 * one protocol to the other while it runs. It runs on the coordinator's thread.
 */
@NullMarked
package io.brooklet.coordinator.consumer;

import org.jspecify.annotations.NullMarked;
