/**
 * Streams groups of KIP-1071, in which the broker assigns tasks. The first member sends the topology, and the broker
 * derives the internal topics and the number of tasks from it. It runs on the coordinator thread.
 *
 * <p>A task is active on one member. A process has one state folder per task, so its members own that task in at most
 * one role between them.
 */
@NullMarked
package io.brooklet.coordinator.streams;

import org.jspecify.annotations.NullMarked;
