/**
 * One segment of a log: a file of record batches, and its indexes, in Kafka's formats.
 *
 * <p>The batches are authoritative. An offset or time index only says where to start looking, is checked against the
 * batch that it points to, and can always be rebuilt. A segment is guarded by its log's lock. A {@link
 * io.brooklet.storage.segment.SegmentSlice} taken from it can be read on any thread, since written bytes never change.
 */
@NullMarked
package io.brooklet.storage.segment;

import org.jspecify.annotations.NullMarked;
