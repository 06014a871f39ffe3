/**
 * The APIs that write and read records. They run on the connection's event loop and copy no record bytes.
 * Only heavy decompression, lookups by time and conversions from and to the older formats go to a worker.
 */
@NullMarked
package io.brooklet.broker.api.records;

import org.jspecify.annotations.NullMarked;
