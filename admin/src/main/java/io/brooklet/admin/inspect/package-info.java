/**
 * Read-only views of a broker for the admin API: topics, records, segments, groups and transactions.
 *
 * <p>The records that these classes return are sent as JSON under the names of their components, which are therefore
 * public API, described in {@code openapi.yaml}. Every read is bounded, however large a record or a topic is. They may
 * block, and run on the admin operations' thread, or on that of another node's request.
 */
@NullMarked
package io.brooklet.admin.inspect;

import org.jspecify.annotations.NullMarked;
