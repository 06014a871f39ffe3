/**
 * Internal. Changes to topics, from a client's wish to the partitions on this node.
 *
 * <p>A change is decided on the coordinators' thread and committed to the metadata log. The publisher thread then applies it to the
 * partitions, and only after that is the client answered, so a topic that was reported as created can be written to.
 */
@NullMarked
package io.brooklet.broker.metadata;

import org.jspecify.annotations.NullMarked;
