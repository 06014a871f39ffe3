package io.brooklet.coordinator.transaction;

import io.brooklet.time.Clock;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.stored.TransactionLogValue;
import java.util.List;

/** A snapshot of a transactional id's producer and transaction, kept so that the producer survives a rewind. */
public final class TransactionOwner {
    private final TransactionMetadata transaction;

    TransactionOwner(TransactionMetadata transaction) {
        this.transaction = transaction;
    }

    public String transactionalId() {
        return transaction.id();
    }

    public ProducerEpoch producer() {
        return transaction.nextProducer();
    }

    public boolean hasOpenTransaction() {
        return transaction.state() == TransactionState.ONGOING;
    }

    /** How long its open transaction has left, or {@code Long.MAX_VALUE} if it has none. */
    public long untilTimeoutMs(Clock clock) {
        TransactionLogValue value = transaction.value();
        return hasOpenTransaction()
                ? value.transactionTimeoutMs() - clock.ageMs(value.transactionStartTimestampMs())
                : Long.MAX_VALUE;
    }

    /** The state to restore once the records are gone: a prepared transaction is complete, and an open one is empty. */
    TransactionMetadata withoutRecords(long nowMs) {
        if (hasOpenTransaction()) {
            return transaction
                    .withProducer(producer(), transaction.value().transactionTimeoutMs())
                    .withPartitions(List.of(), transaction.raisesEpoch(), nowMs);
        }
        return transaction.state().isPrepared() ? transaction.completed() : transaction;
    }
}
