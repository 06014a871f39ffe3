/**
 * Internal. What a test can do to a broker: age its data, make it fail, rewind it, read and write it, and wait for it.
 *
 * <p>{@link io.brooklet.server.control.Controls} is the one way in, for the embedded broker and the HTTP routes alike. Its
 * operations run one at a time on a thread of their own, because interrupting a test's thread in the middle of one would close
 * a log's files. An operation that is refused has changed nothing.
 */
@NullMarked
package io.brooklet.server.control;

import org.jspecify.annotations.NullMarked;
