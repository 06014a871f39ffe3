/**
 * Cluster metadata: topics, dynamic settings and producer ids, in one state machine over the metadata log.
 *
 * <p>A topic id never changes and is never reused, and neither is a producer id. It runs on the coordinator thread. The
 * rest of the broker learns of changes by reading the committed {@link
 * io.brooklet.coordinator.metadata.MetadataRecord}s.
 */
@NullMarked
package io.brooklet.coordinator.metadata;

import org.jspecify.annotations.NullMarked;
