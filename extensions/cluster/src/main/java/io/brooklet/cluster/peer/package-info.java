/**
 * The peer protocol between the nodes of a cluster: its listener, security, framing and requests.
 *
 * <p>A connection is a blocking socket with one request in flight, so a slow request delays no other. The calling
 * thread does its I/O, and the receiving node has a thread per connection. A connection starts with a handshake, and
 * carries requests only between members of the same cluster.
 */
@NullMarked
package io.brooklet.cluster.peer;

import org.jspecify.annotations.NullMarked;
