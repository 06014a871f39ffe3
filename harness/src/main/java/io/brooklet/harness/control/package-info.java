/**
 * What only a test may do to a broker: advance time, crash it, take and restore snapshots, wait for a condition, and get a failure report.
 *
 * <p>The embedded broker and the HTTP routes both call {@link io.brooklet.harness.control.TestControls}. The controls run on the
 * admin operations' thread, and the interceptors on the event loops.
 */
@NullMarked
package io.brooklet.harness.control;

import org.jspecify.annotations.NullMarked;
