/**
 * Internal. What is in a broker, shaped for people: topics, records, segments, groups and transactions. Nothing here
 * changes anything.
 *
 * <p>The records that these classes return are sent as JSON under the names of their components, which are therefore public
 * API, described in {@code openapi.yaml}. Every reading is bounded, however large a record or a topic is. They may block, and
 * run on the operator's thread.
 */
@NullMarked
package io.brooklet.admin.inspect;

import org.jspecify.annotations.NullMarked;
