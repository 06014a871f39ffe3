package io.brooklet.broker.partition;

import io.brooklet.storage.producer.ProducerState;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.batch.RecordBatch;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a batch from overtaking its producer's first, where the partition has no sequence number to go by. A strict partition
 * uses {@link TentativeSequences}, which catches only what Kafka does.
 */
interface FirstBatchCheck {
    /** It needs no state, and also covers producers that have no transactions. */
    FirstBatchCheck DEFAULT = (batch, producer, guard, followsUnstored) -> {
        if (producer.isKnown()) {
            return null;
        }
        if (guard != null && guard.raisesEpoch() && batch.baseSequence() != 0) {
            return producer.outOfOrder(batch, 0);
        }
        // Every client retries this error. Some take OUT_OF_ORDER_SEQUENCE_NUMBER for fatal.
        return followsUnstored
                ? new Failure(
                        ErrorCode.NOT_LEADER_OR_FOLLOWER,
                        "The batch before this one was not stored: send that one again first.")
                : null;
    };

    @Nullable
    Failure refusalOf(
            RecordBatch batch, ProducerState producer, @Nullable VerificationGuard guard, boolean followsUnstored);

    /** For a transactional batch that is about to be verified. */
    default void add(RecordBatch batch, PendingAppends producers, boolean raisesEpoch) {}

    /** For a batch or marker that is being appended. */
    default void remove(RecordBatch batch) {}
}
