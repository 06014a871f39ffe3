/**
 * Internal. Who is at the other end of a connection, and what they may do.
 *
 * <p>A {@link io.brooklet.server.security.Gate} is one listener's security, and gives each connection a {@link
 * io.brooklet.server.security.Session}, which belongs to its event loop. Until that has a user, only the requests that
 * authenticate get through. Each later request gets an {@link io.brooklet.server.security.Access}, which its handler asks.
 */
@NullMarked
package io.brooklet.server.security;

import org.jspecify.annotations.NullMarked;
