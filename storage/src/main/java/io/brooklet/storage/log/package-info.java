/**
 * One partition's log: a folder of segments, of which only the last, the active segment, grows.
 *
 * <p>Offsets increase through the log and are never reused. The <em>checkpoint</em> describes the part that is known to
 * be synced, and its end is the <em>recovery point</em>. Opening a log reads only what lies past that point, where
 * corruption is a torn tail and is truncated. Corruption before it is never truncated: the log does not open.
 *
 * <p>A log's monitor guards its state, and is held for no longer than a write to the page cache or an index lookup, so
 * event loops may take it. Syncs and checkpoints run on background threads, under the folder's lock, which is always
 * taken before the monitor.
 */
@NullMarked
package io.brooklet.storage.log;

import org.jspecify.annotations.NullMarked;
