/**
 * The remote tier's formats, and reading from it.
 *
 * <p>A segment is uploaded as its own files and a manifest, which divides it into checksummed chunks of whole
 * batches. A log's catalog lists the segments that are whole in the store. Reads never wait: they are served from
 * chunks in memory, and a miss starts a request on the reader threads and tells the caller when to try again.
 */
@NullMarked
package io.brooklet.storage.remote;

import org.jspecify.annotations.NullMarked;
