/**
 * The group coordinator: groups and their committed offsets, in one shard for each partition of {@code
 * __consumer_offsets}, whose records have Kafka's layouts.
 *
 * <p>An offset belongs to a topic's id as well as its name, so a topic that is deleted and created again starts without
 * any. It runs on the coordinators' thread.
 */
@NullMarked
package io.brooklet.coordinator.group;

import org.jspecify.annotations.NullMarked;
