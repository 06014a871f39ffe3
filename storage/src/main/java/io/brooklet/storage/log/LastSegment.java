package io.brooklet.storage.log;

import io.brooklet.wire.batch.RecordBatch;

/** A log's last segment, as it is or as it will be once the appends under way are made. */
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
