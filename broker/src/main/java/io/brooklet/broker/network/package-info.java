/**
 * Sockets, on Netty: listeners, framing, the order of requests and responses, and back-pressure.
 *
 * <p>A connection belongs to one event loop. Its requests take effect one after another and are answered in order. A
 * client that does not read its responses gets no more of its requests started, and then none read, so what it can make
 * the broker hold is bounded. What all clients hold together is bounded by a {@code MemoryBudget} for requests and another
 * for responses.
 */
@NullMarked
package io.brooklet.broker.network;

import org.jspecify.annotations.NullMarked;
