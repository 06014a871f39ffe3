/**
 * A new data folder that a command fills from elsewhere: from Kafka's folder, or from the remote tier. No broker
 * starts on it until it is whole.
 */
@NullMarked
package io.brooklet.cli.staging;

import org.jspecify.annotations.NullMarked;
