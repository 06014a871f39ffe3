/**
 * Internal. One broker's logs, coordinators and threads, from opening its data folder to closing it.
 *
 * <p>A {@link io.brooklet.server.node.Node} is one run, and knows only what it finds in the folder. A {@link
 * io.brooklet.server.node.Host} has the ports and the folder, and outlives its nodes, so that a test can crash one and
 * start the next. {@code docs/architecture.md} lists a node's threads.
 */
@NullMarked
package io.brooklet.server.node;

import org.jspecify.annotations.NullMarked;
