/**
 * Brooklet for JUnit 5 and 6. Begin at {@link io.brooklet.testkit.junit.WithBrooklet}.
 *
 * <p>This package is public API. It runs with the test's own JUnit and kafka-clients, so it calls only what JUnit 5.9 and
 * kafka-clients 2.8 have, and loads no class of Kafka's until a test asks for a client. All its state is in JUnit's stores.
 */
@NullMarked
package io.brooklet.testkit.junit;

import org.jspecify.annotations.NullMarked;
