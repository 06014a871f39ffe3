/**
 * Makes a broker one node of a cluster, behind the server's {@link io.brooklet.broker.node.ReplicationMode}. Every node has
 * every partition, and Raft decides which one leads it.
 */
@NullMarked
package io.brooklet.cluster;

import org.jspecify.annotations.NullMarked;
