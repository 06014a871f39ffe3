package io.brooklet.broker.partition;

import io.brooklet.storage.producer.ProducerState;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.batch.RecordBatch;
import org.jspecify.annotations.Nullable;

/**
 * Leave for a producer to write to one partition within its transaction. It lapses if a marker gets there first: a write
 * after that would open a transaction which the coordinator knows nothing of, and which would hang for ever.
 *
 * @param lastMarkerOffset the producer's newest marker in the partition before the coordinator was asked
 * @param raisesEpoch whether the producer has a new epoch, and so starts again at sequence 0, for every transaction
 */
public record VerificationGuard(ProducerEpoch producer, long lastMarkerOffset, boolean raisesEpoch) {
    /** Why it no longer holds, or null if it does. */
    public @Nullable Failure refusalAt(ProducerState now) {
        if (producer.epoch() < now.epoch()) {
            return now.staleEpoch(producer.epoch());
        }
        if (now.lastMarker().offset() != lastMarkerOffset) {
            return new Failure(
                    ErrorCode.CONCURRENT_TRANSACTIONS,
                    "A transaction of producer " + producer.id() + " ended while this write was being checked.");
        }
        return null;
    }

    @Nullable
    Failure refusalOf(RecordBatch batch, ProducerState now) {
        return raisesEpoch && !now.isKnown() && batch.baseSequence() != 0 ? now.outOfOrder(batch, 0) : refusalAt(now);
    }
}
