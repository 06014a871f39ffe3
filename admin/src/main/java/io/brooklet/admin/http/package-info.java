/**
 * A general HTTP server: connections and their limits, authentication, content negotiation, JSON, and the router.
 *
 * <p>It knows none of the routes. Connections run on the broker's event loops. A route may block, so each request gets a thread
 * from a small pool, which has none while nobody calls.
 */
@NullMarked
package io.brooklet.admin.http;

import org.jspecify.annotations.NullMarked;
