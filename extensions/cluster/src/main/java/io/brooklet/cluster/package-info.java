/**
 * The cluster extension: implements {@link io.brooklet.broker.node.ReplicationMode} with Raft. Every node has a replica
 * of every partition, and Raft elects the leaders.
 */
@NullMarked
package io.brooklet.cluster;

import org.jspecify.annotations.NullMarked;
