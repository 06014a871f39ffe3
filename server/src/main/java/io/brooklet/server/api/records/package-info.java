/**
 * Internal. The APIs that write and read records. They run on the connection's event loop and copy no record bytes.
 * Only heavy decompression and lookups by time go to a worker.
 */
@NullMarked
package io.brooklet.server.api.records;

import org.jspecify.annotations.NullMarked;
