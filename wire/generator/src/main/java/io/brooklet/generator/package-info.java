/**
 * The build-time code generator. It turns Kafka's JSON message definitions into immutable Java records that read and
 * write every version of themselves.
 *
 * <p>{@code Definitions} parses and merges the JSON into {@code MessageDefinition}s. The {@code *Source} classes print
 * them. A construct that the generator does not understand fails the build.
 */
@NullMarked
package io.brooklet.generator;

import org.jspecify.annotations.NullMarked;
