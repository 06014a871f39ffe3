/**
 * Brooklet in the place of Spring's embedded Kafka. {@link io.brooklet.testkit.spring.EmbeddedBrooklet} is all of the API.
 *
 * <p>A broker has one owner, which closes it: the application context if the test has one, or else the test's class.
 * Nothing here may load a class of Kafka's server, or use what only one of Spring Boot 3 and 4 has.
 */
@NullMarked
package io.brooklet.testkit.spring;

import org.jspecify.annotations.NullMarked;
