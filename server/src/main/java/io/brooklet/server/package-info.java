/**
 * Internal. The broker, put together from its parts, started and stopped.
 *
 * <p>Its threads are the event loops, one for the coordinators, and three that start only when they get work: one for
 * syncs that requests wait for, one for other slow work of requests, and one for housekeeping. None of them polls.
 */
@NullMarked
package io.brooklet.server;

import org.jspecify.annotations.NullMarked;
