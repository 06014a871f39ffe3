/**
 * Internal. What can be done to a broker without a Kafka client.
 *
 * <p>An {@link io.brooklet.server.control.Operator} looks into any broker, and changes its topics, records and offsets.
 * {@link io.brooklet.server.control.Controls} adds what only a test may do: age the data, make the broker fail, rewind
 * it, and wait for it. The embedded broker and the HTTP routes use both alike. Their
 * operations run one at a time on a thread of their own, because interrupting a test's thread in the middle of one would close
 * a log's files. An operation that is refused has changed nothing.
 */
@NullMarked
package io.brooklet.server.control;

import org.jspecify.annotations.NullMarked;
