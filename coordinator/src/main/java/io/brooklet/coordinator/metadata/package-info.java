/**
 * Topics, their settings and producer ids: one state machine on the broker's private log.
 *
 * <p>A topic's id never changes and is never reused. A producer id is never handed out twice. It runs on the
 * coordinators' thread. The rest of the broker learns of changes by reading the committed {@link
 * io.brooklet.coordinator.metadata.MetadataRecord}s.
 */
@NullMarked
package io.brooklet.coordinator.metadata;

import org.jspecify.annotations.NullMarked;
