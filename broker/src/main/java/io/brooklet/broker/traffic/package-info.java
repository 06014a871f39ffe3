/**
 * What Kafka clients do: each connection's recent requests and errors, and totals by API. It is always on,
 * and outlives the broker's nodes.
 *
 * <p>Everything here is bounded, and text that a client chose is cut short but otherwise as it came, so whoever shows it
 * must keep it inert. A connection's event loop writes its {@link ConnectionTrace}, and any thread may read. Recording a request
 * reads no clock, and takes only that connection's lock.
 */
@NullMarked
package io.brooklet.broker.traffic;

import org.jspecify.annotations.NullMarked;
