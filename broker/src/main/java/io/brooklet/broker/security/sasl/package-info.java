/**
 * The broker's side of each SASL mechanism. They run on threads of their own, since one may hash a password or fetch
 * keys. Their error messages never quote a secret.
 */
@NullMarked
package io.brooklet.broker.security.sasl;

import org.jspecify.annotations.NullMarked;
