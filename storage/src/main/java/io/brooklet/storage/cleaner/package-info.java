/**
 * Compaction: of each key, only the record with the highest offset has to stay.
 *
 * <p>A pass maps the keys of the <em>dirty</em> records, those written since the last pass, and then rewrites the closed
 * segments oldest first, without the records that the map supersedes. Offsets, order and each batch's range are kept, and
 * the active segment is never read. Going oldest first means that a tombstone never goes before the values that it hides,
 * wherever a crash stops the pass.
 *
 * <p>Passes run on the cleaner's own threads, one log each. They take their memory as they need it, and keep none.
 */
@NullMarked
package io.brooklet.storage.cleaner;

import org.jspecify.annotations.NullMarked;
