package io.brooklet.broker.partition;

import io.brooklet.storage.log.LastSegment;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.producer.ProducerState;
import io.brooklet.wire.batch.RecordBatch;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The leader's log end offset and producer state, including the appends that are not committed yet. Guarded by its
 * partition.
 */
final class PendingAppends {
    private final Log log;
    private final Map<Long, ProducerState> pendingProducers = new HashMap<>();
    private long pendingEndOffset;
    private @Nullable LastSegment pendingSegment;
    private int pendingAppends;

    PendingAppends(Log log) {
        this.log = log;
    }

    long endOffset() {
        return Math.max(pendingEndOffset, log.endOffset());
    }

    LastSegment lastSegment() {
        return pendingSegment != null ? pendingSegment : log.lastSegment();
    }

    ProducerState producer(long id) {
        ProducerState pending = pendingProducers.get(id);
        ProducerState applied = log.producer(id);
        return pending != null && pending.lastOffset() > applied.lastOffset() ? pending : applied;
    }

    /** Counts an append that did not complete at once. */
    void begin(RecordBatch batch, LastSegment segment, @Nullable ProducerState producerBefore, long nowMs) {
        pendingAppends++;
        pendingSegment = segment;
        pendingEndOffset = batch.nextOffset();
        if (producerBefore != null) {
            pendingProducers.put(batch.producerId(), producerBefore.after(batch, nowMs));
        }
    }

    /** With nothing under way, the log itself is the truth again, whether the appends succeeded or failed. */
    void end() {
        if (--pendingAppends == 0) {
            pendingEndOffset = 0;
            pendingSegment = null;
            pendingProducers.clear();
        }
    }
}
