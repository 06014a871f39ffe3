/**
 * Record batches of format V2: a 61-byte header, then records that may be compressed together.
 *
 * <p>{@link io.brooklet.wire.batch.RecordBatch} is a view of a batch's bytes. {@link
 * io.brooklet.wire.batch.RecordCursor} walks its records without allocating for them, and {@link
 * io.brooklet.wire.batch.BatchBuilder} writes a new one. Each object belongs to one thread at a time.
 */
@NullMarked
package io.brooklet.wire.batch;

import org.jspecify.annotations.NullMarked;
