/**
 * A node's group, transaction and share coordinators together, and the operations that involve more than one of them. Any thread may use them.
 */
@NullMarked
package io.brooklet.broker.coordinator;

import org.jspecify.annotations.NullMarked;
