package io.brooklet.storage.log;

import io.brooklet.wire.batch.RecordBatch;

/** The base offset and size of the active segment, now or after the appends in flight. Used to decide on a roll. */
public record LastSegment(long baseOffset, long sizeBytes) {
    public LastSegment after(RecordBatch batch, boolean startsSegment) {
        return startsSegment
                ? new LastSegment(batch.baseOffset(), batch.sizeBytes())
                : new LastSegment(baseOffset, sizeBytes + batch.sizeBytes());
    }

    boolean hasRoomFor(RecordBatch batch, int maxBytes) {
        return sizeBytes + batch.sizeBytes() <= maxBytes && batch.lastOffset() - baseOffset <= Integer.MAX_VALUE;
    }
}
