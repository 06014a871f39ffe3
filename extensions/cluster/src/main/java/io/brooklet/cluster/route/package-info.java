/**
 * Requests that one node forwards to another: metadata changes, transaction markers, and share groups' locks.
 *
 * <p>Each goes to the leader of some partition, and is retried through an election. The caller never blocks. Metadata
 * changes run one at a time on their own thread.
 */
@NullMarked
package io.brooklet.cluster.route;

import org.jspecify.annotations.NullMarked;
