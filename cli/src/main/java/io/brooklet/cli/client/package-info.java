/**
 * The admin, producer and consumer operations behind the client commands. They use kafka-clients and work against any
 * Kafka broker. Nothing here parses an option or prints.
 *
 * <p>Each operation takes a {@link io.brooklet.cli.client.ClusterConnection} and returns values. It fails with a {@link
 * io.brooklet.cli.client.ClientFailure}, or with an exception of kafka-clients that {@code ClientFailure.of} turns into
 * one. All of it runs on the caller's thread.
 */
@NullMarked
package io.brooklet.cli.client;

import org.jspecify.annotations.NullMarked;
