/**
 * Producer state per partition, for idempotence and transactions: a retried batch is never stored twice.
 *
 * <p>The state is derived from the batches in the log. It is guarded by the log's lock, and its values are immutable,
 * so a checkpoint takes a copy and writes it on another thread.
 */
@NullMarked
package io.brooklet.storage.producer;

import org.jspecify.annotations.NullMarked;
