/** The APIs that move leaders and replicas. Every node has every replica, so only leaders can move. */
@NullMarked
package io.brooklet.broker.api.replica;

import org.jspecify.annotations.NullMarked;
