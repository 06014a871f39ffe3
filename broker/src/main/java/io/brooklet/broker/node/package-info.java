/**
 * Internal. One broker's logs, coordinators and threads, from opening its data folder to closing it.
 *
 * <p>A {@link io.brooklet.broker.node.BrokerServer} is one run, and knows only what it finds in the folder. A {@link
 * io.brooklet.broker.node.BrokerInstance} has the ports and the folder, and outlives its nodes, so that a test can crash one and
 * start the next. {@code docs/architecture.md} lists a node's threads.
 */
@NullMarked
package io.brooklet.broker.node;

import org.jspecify.annotations.NullMarked;
