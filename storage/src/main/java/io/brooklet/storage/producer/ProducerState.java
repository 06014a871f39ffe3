package io.brooklet.storage.producer;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.WireReader;
import io.brooklet.wire.WireWriter;
import io.brooklet.wire.batch.RecordBatch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One producer, as one partition knows it.
 *
 * @param batches its newest batches in this epoch, oldest first
 * @param lastAppendMs when the broker last took a batch from it, whatever timestamps the records had
 */
public record ProducerState(long id, short epoch, List<Batch> batches, long lastAppendMs) {

    /** A client has at most this many batches in flight, so no older one can be retried. */
    private static final int BATCHES_KEPT = 5;

    /** A batch that was stored. */
    public record Batch(int lastSequence, long lastOffset, int offsetDelta, long maxTimestampMs) {
        public long baseOffset() {
            return lastOffset - offsetDelta;
        }
    }

    /** The state of a producer, known before or not, once the batch is in the log. */
    public static ProducerState after(@Nullable ProducerState before, RecordBatch batch, long nowMs) {
        var batches = new ArrayList<Batch>(BATCHES_KEPT);
        if (before != null && before.epoch == batch.producerEpoch()) {
            int size = before.batches.size();
            batches.addAll(before.batches.subList(Math.max(0, size - BATCHES_KEPT + 1), size));
        }
        batches.add(
                new Batch(batch.lastSequence(), batch.lastOffset(), batch.lastOffsetDelta(), batch.maxTimestampMs()));
        return new ProducerState(batch.producerId(), batch.producerEpoch(), batches, nowMs);
    }

    public Batch newest() {
        return batches.get(batches.size() - 1);
    }

    /** The stored batch of which this one is a retry, if any. */
    public @Nullable Batch originalOf(RecordBatch batch) {
        if (batch.producerEpoch() == epoch) {
            for (Batch stored : batches) {
                if (stored.lastSequence == batch.lastSequence() && stored.offsetDelta == batch.lastOffsetDelta()) {
                    return stored;
                }
            }
        }
        return null;
    }

    /** Why a new batch may not follow those stored, or null if it may. */
    public @Nullable Failure refusalOf(RecordBatch batch) {
        if (batch.producerEpoch() < epoch) {
            return new Failure(
                    ErrorCode.INVALID_PRODUCER_EPOCH,
                    "Producer " + id + " sent epoch " + batch.producerEpoch() + ", but has moved on to " + epoch + ".");
        }
        int expected = batch.producerEpoch() > epoch ? 0 : (newest().lastSequence + 1) & Integer.MAX_VALUE;
        if (batch.baseSequence() == expected) {
            return null;
        }
        return new Failure(
                ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER,
                "Producer " + batch.producerId() + " sent sequence " + batch.baseSequence() + " where " + expected
                        + " comes next.");
    }

    public static ProducerState read(WireReader in) {
        long id = in.int64();
        short epoch = in.int16();
        long lastAppendMs = in.int64();
        var batches = new ArrayList<Batch>();
        for (int left = in.int8(); left > 0; left--) {
            batches.add(new Batch(in.int32(), in.int64(), in.int32(), in.int64()));
        }
        return new ProducerState(id, epoch, batches, lastAppendMs);
    }

    public void write(WireWriter out) {
        out.int64(id);
        out.int16(epoch);
        out.int64(lastAppendMs);
        out.int8(batches.size());
        for (Batch batch : batches) {
            out.int32(batch.lastSequence);
            out.int64(batch.lastOffset);
            out.int32(batch.offsetDelta);
            out.int64(batch.maxTimestampMs);
        }
    }
}
