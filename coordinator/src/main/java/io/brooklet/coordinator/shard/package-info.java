/**
 * The runtime that all coordinators share: a state machine whose durable state is a log of keyed records.
 *
 * <p>An operation gets the machine and a {@link io.brooklet.coordinator.shard.Step}, through which it reads the time,
 * appends records, responds and sets timers. It does no I/O. A record is replayed as it is appended, by the code that
 * replays it after a restart. Responses, to reads too, wait until everything appended before them has been committed.
 * If an append fails, the machine is discarded and loaded again.
 *
 * <p>All operations and timers run on the scheduler that the shard is given: the <em>coordinator thread</em>. It may
 * lend a brief operation to its caller's thread, but never runs two at once.
 */
@NullMarked
package io.brooklet.coordinator.shard;

import org.jspecify.annotations.NullMarked;
