/**
 * Authentication and authorization.
 *
 * <p>A {@link io.brooklet.broker.security.ListenerSecurity} holds one listener's security settings, and gives each
 * connection an {@link io.brooklet.broker.security.AuthenticationSession}, which belongs to its event loop. Until that
 * has a user, only the requests that authenticate get through. Each later request gets a {@link
 * io.brooklet.broker.security.ClientAuthorization}, which its handler consults.
 */
@NullMarked
package io.brooklet.broker.security;

import org.jspecify.annotations.NullMarked;
