/**
 * Internal. Who is at the other end of a connection, and what they may do.
 *
 * <p>A {@link io.brooklet.broker.security.ListenerSecurity} is one listener's security, and gives each connection a {@link
 * io.brooklet.broker.security.AuthenticationSession}, which belongs to its event loop. Until that has a user, only the requests that
 * authenticate get through. Each later request gets an {@link io.brooklet.broker.security.ClientAuthorization}, which its handler asks.
 */
@NullMarked
package io.brooklet.broker.security;

import org.jspecify.annotations.NullMarked;
