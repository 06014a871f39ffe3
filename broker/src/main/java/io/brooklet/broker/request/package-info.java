/**
 * A request while it is being handled, and the two interfaces that see it: its API's handler, and the interceptors before that.
 *
 * <p>A request belongs to its connection's event loop.
 */
@NullMarked
package io.brooklet.broker.request;

import org.jspecify.annotations.NullMarked;
