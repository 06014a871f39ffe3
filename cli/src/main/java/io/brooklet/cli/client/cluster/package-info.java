/**
 * Reads where a cluster's replicas are, plans how to spread them, and has the cluster move them. It uses only Kafka's admin
 * APIs, and runs on the command's thread.
 */
@NullMarked
package io.brooklet.cli.client.cluster;

import org.jspecify.annotations.NullMarked;
