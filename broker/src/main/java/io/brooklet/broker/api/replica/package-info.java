/** The APIs that move leaders and replicas. */
@NullMarked
package io.brooklet.broker.api.replica;

import org.jspecify.annotations.NullMarked;
