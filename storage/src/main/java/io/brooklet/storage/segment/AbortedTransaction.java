package io.brooklet.storage.segment;

import io.brooklet.wire.batch.RecordBatch;
import java.nio.ByteBuffer;

/**
 * A transaction whose records a {@code read_committed} consumer must skip.
 *
 * @param lastOffset where its marker is
 * @param lastStableOffset no transaction that ends later began below this offset
 */
public record AbortedTransaction(long producerId, long firstOffset, long lastOffset, long lastStableOffset) {
    public static final int ENTRY_BYTES = Short.BYTES + 4 * Long.BYTES;

    private static final short VERSION = 0;

    /** Reads the entry of a {@code .txnindex} at the buffer's position, and moves past it. */
    public static AbortedTransaction decode(ByteBuffer entries) {
        entries.getShort();
        return new AbortedTransaction(entries.getLong(), entries.getLong(), entries.getLong(), entries.getLong());
    }

    /** Whether the batch is one of its own, or its marker. */
    public boolean covers(RecordBatch batch) {
        return batch.producerId() == producerId
                && batch.baseOffset() >= firstOffset
                && batch.baseOffset() <= lastOffset;
    }

    ByteBuffer encode() {
        return ByteBuffer.allocate(ENTRY_BYTES)
                .putShort(VERSION)
                .putLong(producerId)
                .putLong(firstOffset)
                .putLong(lastOffset)
                .putLong(lastStableOffset)
                .flip();
    }
}
