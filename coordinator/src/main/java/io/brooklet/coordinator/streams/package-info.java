/**
 * Streams groups of KIP-1071, whose units are tasks. The first member brings the topology, and the broker works out from
 * it the internal topics and the number of tasks. It runs on the coordinator's thread.
 *
 * <p>A task is active on one member. A process has one state folder for a task, so its members hold that task in at most
 * one role between them.
 */
@NullMarked
package io.brooklet.coordinator.streams;

import org.jspecify.annotations.NullMarked;
