/**
 * Faults that a healthy Kafka cluster has now and then, at requests that a seed chooses.
 *
 * <p>A client never meets two in a row in one API, no fault lasts long, and none gives an error that a client does not retry by default. The
 * schedule counts requests and never reads a clock. Faults act on the event loops, and any thread may start and stop them.
 */
@NullMarked
package io.brooklet.harness.chaos;

import org.jspecify.annotations.NullMarked;
