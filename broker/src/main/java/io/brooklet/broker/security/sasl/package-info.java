/**
 * Internal. The SASL mechanisms, each as the broker's side of a conversation. They run on threads of their own, since one
 * may hash a password or fetch keys. No message of theirs quotes a secret.
 */
@NullMarked
package io.brooklet.broker.security.sasl;

import org.jspecify.annotations.NullMarked;
