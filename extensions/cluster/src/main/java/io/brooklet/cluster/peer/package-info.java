/**
 * The links between the nodes of a cluster: one port for each node, its security, and calls over it.
 *
 * <p>A link is a blocking socket that carries one call at a time, so a slow call holds up no other. The caller's thread
 * writes and reads it, and the other node has a thread for each. A link opens with a greeting, and carries calls only
 * between members of one cluster.
 */
@NullMarked
package io.brooklet.cluster.peer;

import org.jspecify.annotations.NullMarked;
