/**
 * The controller: changes to topics and settings, from a client's request to the partitions on this node.
 *
 * <p>A change is decided on the coordinator thread and committed to the metadata log. The publisher thread then applies
 * it to the partitions, and only after that does the client get its response, so a topic that was reported as created
 * can be written to.
 */
@NullMarked
package io.brooklet.broker.metadata;

import org.jspecify.annotations.NullMarked;
