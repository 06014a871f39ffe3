/**
 * Requests that fail because a test says so.
 *
 * <p>A request meets at most one fault: the oldest that matches it. Rules are added from any thread, and act on the event loops.
 */
@NullMarked
package io.brooklet.harness.fault;

import org.jspecify.annotations.NullMarked;
