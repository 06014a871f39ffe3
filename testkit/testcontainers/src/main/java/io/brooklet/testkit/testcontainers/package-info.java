/**
 * Brooklet's image for Testcontainers.
 *
 * <p>This package is public API. It needs a container engine, and holds none of the broker.
 */
@NullMarked
package io.brooklet.testkit.testcontainers;

import org.jspecify.annotations.NullMarked;
