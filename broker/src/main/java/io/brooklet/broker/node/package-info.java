/**
 * Starts and stops one broker, from locking its data folders to the last checkpoint.
 *
 * <p>A {@link io.brooklet.broker.node.BrokerServer} is one run, and knows only what it finds in the folders. A {@link
 * io.brooklet.broker.node.BrokerInstance} has the ports and the folders, and outlives its runs, so that a broker can
 * crash and restart inside one JVM. {@code docs/architecture.md} lists the threads.
 */
@NullMarked
package io.brooklet.broker.node;

import org.jspecify.annotations.NullMarked;
