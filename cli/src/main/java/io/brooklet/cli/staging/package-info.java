/**
 * Builds a new data folder for {@code import} and {@code rebuild}, from Kafka's files or from tiered storage. No broker
 * starts on it until it is complete.
 */
@NullMarked
package io.brooklet.cli.staging;

import org.jspecify.annotations.NullMarked;
