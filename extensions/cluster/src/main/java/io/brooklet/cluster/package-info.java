/**
 * The cluster extension: implements {@link io.brooklet.broker.node.ReplicationMode} with Raft. Each partition is in the Raft
 * group of its replicas, and has that group's leader.
 */
@NullMarked
package io.brooklet.cluster;

import org.jspecify.annotations.NullMarked;
