package io.brooklet.broker.partition;

import io.brooklet.storage.producer.ProducerState;
import io.brooklet.wire.Failure;
import io.brooklet.wire.batch.RecordBatch;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The lowest sequence number with which each producer has tried to begin a transaction in a partition. In strict mode it keeps a
 * batch from overtaking one that the coordinator refused, as in Kafka. The partition's lock guards it.
 */
final class TentativeSequences implements FirstBatchCheck {
    /** Beyond this many producers that never got to write, the oldest is forgotten. */
    private static final int MAX_PRODUCERS = 1_000;

    private final Map<Long, Attempt> byProducer = new LinkedHashMap<>();

    private record Attempt(short epoch, int sequence, boolean raisesEpoch) {
        Attempt orEarlier(Attempt other) {
            boolean replaces = other.epoch > epoch || (other.epoch == epoch && other.sequence < sequence);
            return replaces ? new Attempt(other.epoch, other.sequence, raisesEpoch) : this;
        }
    }

    @Override
    public void add(RecordBatch batch, PendingAppends producers, boolean raisesEpoch) {
        ProducerState producer = producers.producer(batch.producerId());
        boolean isOpen = producer.hasOpenTransaction() && producer.epoch() == batch.producerEpoch();
        if (isOpen || batch.producerEpoch() < producer.epoch()) {
            return;
        }
        byProducer.merge(
                batch.producerId(),
                new Attempt(batch.producerEpoch(), batch.baseSequence(), raisesEpoch),
                Attempt::orEarlier);
        if (byProducer.size() > MAX_PRODUCERS) {
            byProducer.remove(byProducer.keySet().iterator().next());
        }
    }

    @Override
    public @Nullable Failure refusalOf(
            RecordBatch batch, ProducerState producer, @Nullable VerificationGuard guard, boolean followsUnstored) {
        Attempt first = byProducer.isEmpty() ? null : byProducer.get(batch.producerId());
        if (first == null || batch.producerEpoch() < producer.epoch()) {
            return null;
        }
        int expected = first.raisesEpoch && !producer.isKnown() ? Math.min(0, first.sequence) : first.sequence;
        return batch.baseSequence() > expected ? producer.outOfOrder(batch, expected) : null;
    }

    /** In version 2, a marker with the attempt's epoch ends the transaction before. */
    @Override
    public void remove(RecordBatch batch) {
        if (!byProducer.isEmpty() && batch.isTransactional()) {
            byProducer.computeIfPresent(
                    batch.producerId(),
                    (id, first) -> batch.isControl() && first.raisesEpoch && first.epoch == batch.producerEpoch()
                            ? first
                            : null);
        }
    }
}
