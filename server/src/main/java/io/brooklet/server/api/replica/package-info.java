/** Internal. The APIs that move leaders and replicas. Every node has every replica, so only leaders can move. */
@NullMarked
package io.brooklet.server.api.replica;

import org.jspecify.annotations.NullMarked;
