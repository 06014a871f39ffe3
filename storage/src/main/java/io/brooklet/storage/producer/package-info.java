/**
 * What a partition remembers of idempotent producers, so that a retry is never stored twice.
 *
 * <p>The state is a function of the batches in the log. It is guarded by the log's lock, and its values are immutable,
 * so a checkpoint takes a copy and writes it on another thread.
 */
@NullMarked
package io.brooklet.storage.producer;

import org.jspecify.annotations.NullMarked;
