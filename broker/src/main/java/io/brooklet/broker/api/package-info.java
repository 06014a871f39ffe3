/**
 * Takes each request to its API's handler, and enforces the limits and quotas that apply to all of them.
 *
 * <p>The handlers are in the packages below this one, one class for each API. They start on the connection's event loop, and
 * must not block it.
 */
@NullMarked
package io.brooklet.broker.api;

import org.jspecify.annotations.NullMarked;
