/**
 * Partitions as clients see them: a log, plus the offsets and producer checks that its leader adds.
 *
 * <p>Four offsets are kept apart. The <em>log end</em> is the next offset to assign, and counts appends that are not
 * committed yet. The <em>high watermark</em> ends what is committed and may be read. The <em>last stable offset</em> ends
 * what {@code read_committed} may read. The <em>flushed offset</em> ends what would survive a loss of power.
 *
 * <p>Appends and reads run on the caller's thread, usually an event loop. A partition's lock comes before its log's. At a
 * start, a few threads open the existing logs side by side, before any client is served.
 */
@NullMarked
package io.brooklet.broker.partition;

import org.jspecify.annotations.NullMarked;
