/**
 * The handlers of the APIs that describe the cluster: versions, brokers, topics and leaders. They run on the event
 * loop.
 */
@NullMarked
package io.brooklet.broker.api.cluster;

import org.jspecify.annotations.NullMarked;
