/**
 * Clocks and schedulers, which are passed in so that tests can control time.
 *
 * <p>Three kinds of time are kept apart. {@link io.brooklet.time.Clock#wallMs()} is what clients see in timestamps.
 * {@link io.brooklet.time.Clock#ageMs(long)} is how old stored data is. A {@link io.brooklet.time.Scheduler}'s delays
 * are monotonic, so a step of the wall clock never expires a session.
 */
@NullMarked
package io.brooklet.time;

import org.jspecify.annotations.NullMarked;
