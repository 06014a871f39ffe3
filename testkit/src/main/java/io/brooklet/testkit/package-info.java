/**
 * A Kafka-compatible broker inside a test's JVM. Begin at {@link io.brooklet.testkit.Brooklet}.
 *
 * <p>This package is public API, and depends on no test framework and no Kafka client. Every other package in its jar is internal.
 */
@NullMarked
package io.brooklet.testkit;

import org.jspecify.annotations.NullMarked;
