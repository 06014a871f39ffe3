/**
 * Internal. From a request's bytes to its reply's: the header, the choice of handler, and the encoding.
 *
 * <p>The handlers are in the packages below, one for each API. A handler is a stateless record that is made when its
 * request arrives, so an API that nobody calls costs nothing. It starts on the connection's event loop, and must not
 * block it.
 */
@NullMarked
package io.brooklet.server.api;

import org.jspecify.annotations.NullMarked;
