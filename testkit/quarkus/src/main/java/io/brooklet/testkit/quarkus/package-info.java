/**
 * Brooklet for Quarkus tests.
 *
 * <p>This package is public API. Quarkus calls it from one thread at a time.
 */
@NullMarked
package io.brooklet.testkit.quarkus;

import org.jspecify.annotations.NullMarked;
