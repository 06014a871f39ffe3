/**
 * Assembles a node from the broker, the admin API and the test harness. A single broker and a node of a cluster are built in the same way.
 */
@NullMarked
package io.brooklet.server;

import org.jspecify.annotations.NullMarked;
