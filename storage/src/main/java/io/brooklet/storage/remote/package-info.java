/**
 * Tiered storage's object formats, its object store interface, and the read path.
 *
 * <p>A segment is uploaded as its own files and a manifest, which divides it into checksummed chunks of whole batches.
 * A log's catalog lists the segments that are completely uploaded. Reads never block: they are served from cached
 * chunks, and a miss starts a download on the reader threads and tells the caller when to retry.
 */
@NullMarked
package io.brooklet.storage.remote;

import org.jspecify.annotations.NullMarked;
