/** Internal. The APIs that move leaders and replicas. One node has nowhere to move them, so each says how things stand. */
@NullMarked
package io.brooklet.server.api.replica;

import org.jspecify.annotations.NullMarked;
