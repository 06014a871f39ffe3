/**
 * Runs Brooklet, Apache Kafka and their tools as processes on loopback, and talks to them over a plain socket.
 *
 * <p>Nothing here uses a class of Brooklet's: the wire protocol and the files are all that a test can see. Each object
 * belongs to the thread that made it. No process outlives the JVM that started it.
 */
@NullMarked
package io.brooklet.compat.harness;

import org.jspecify.annotations.NullMarked;
