/**
 * The interfaces that hide whether a broker is alone or in a cluster: who leads a partition, and how a change gets
 * committed.
 *
 * <p>Every durable change is a {@link io.brooklet.broker.replication.LogCommand}. The leader validates it and assigns
 * its offsets and times, so applying it is deterministic and every replica ends with the same log. These types use only
 * the JDK and Brooklet's own, so that an extension can implement them.
 */
@NullMarked
package io.brooklet.broker.replication;

import org.jspecify.annotations.NullMarked;
