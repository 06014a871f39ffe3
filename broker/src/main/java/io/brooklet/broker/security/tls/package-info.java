/** A listener's TLS, from its settings. It is made once, at the start, and no message of it quotes a secret. */
@NullMarked
package io.brooklet.broker.security.tls;

import org.jspecify.annotations.NullMarked;
