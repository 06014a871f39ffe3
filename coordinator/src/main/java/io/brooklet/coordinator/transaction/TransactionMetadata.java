package io.brooklet.coordinator.transaction;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.stored.TransactionLogValue;
import io.brooklet.wire.stored.TransactionLogValue.PartitionsSchema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** The stored state of a transactional id. A transition returns a new value, which takes effect once stored. */
record TransactionMetadata(String id, TransactionLogValue value) {
    /** The last epoch that a producer is given. The one above it is kept for the marker that fences it. */
    static final short LAST_EPOCH = Short.MAX_VALUE - 1;

    private static final short TRANSACTION_V2 = 2;
    private static final long NOT_STARTED = -1;

    static TransactionMetadata create(String id, long producerId) {
        return new TransactionMetadata(id, TransactionLogValue.DEFAULT.withProducerId(producerId));
    }

    TransactionState state() {
        return TransactionState.of(value.transactionStatus());
    }

    ProducerEpoch producer() {
        return new ProducerEpoch(value.producerId(), value.producerEpoch());
    }

    /** The id and epoch to go on with once the transaction is complete. */
    ProducerEpoch nextProducer() {
        return value.nextProducerId() < 0 ? producer() : new ProducerEpoch(value.nextProducerId(), (short) 0);
    }

    /** Whether {@code earlier} is the producer id and epoch from before the last epoch bump. */
    boolean follows(ProducerEpoch earlier) {
        return earlier.id() == value.producerId()
                ? earlier.epoch() + 1 == value.producerEpoch()
                : earlier.id() == value.previousProducerId()
                        && earlier.epoch() == LAST_EPOCH
                        && value.producerEpoch() == 0;
    }

    /** Why the sender cannot begin or continue a transaction now, or {@code NONE} if it can. */
    ErrorCode validate(ProducerEpoch sender) {
        if (sender.equals(nextProducer())) {
            return state().isPrepared() ? ErrorCode.CONCURRENT_TRANSACTIONS : ErrorCode.NONE;
        }
        return sender.id() == value.producerId() || follows(sender)
                ? ErrorCode.PRODUCER_FENCED
                : ErrorCode.INVALID_PRODUCER_ID_MAPPING;
    }

    boolean isEpochExhausted() {
        return value.producerEpoch() >= LAST_EPOCH;
    }

    /** Whether the transaction's markers carry a higher epoch than its records. */
    boolean raisesEpoch() {
        return value.clientTransactionVersion() >= TRANSACTION_V2;
    }

    SortedSet<TopicPartition> partitions() {
        var partitions = new TreeSet<TopicPartition>();
        for (PartitionsSchema topic : topics()) {
            topic.partitionIds().forEach(index -> partitions.add(new TopicPartition(topic.topic(), index)));
        }
        return partitions;
    }

    List<PartitionsSchema> topics() {
        return requireNonNullElse(value.transactionPartitions(), List.of());
    }

    /** Transitions to Empty, with the given producer id and epoch. */
    TransactionMetadata withProducer(ProducerEpoch producer, int timeoutMs) {
        return enter(
                TransactionState.EMPTY,
                valueWith(producer)
                        .withTransactionTimeoutMs(timeoutMs)
                        .withTransactionPartitions(null)
                        .withTransactionStartTimestampMs(NOT_STARTED));
    }

    /** Transitions to Ongoing, and adds the partitions. */
    TransactionMetadata withPartitions(Collection<TopicPartition> added, boolean raisesEpoch, long nowMs) {
        SortedSet<TopicPartition> all = partitions();
        all.addAll(added);
        var topics = new ArrayList<PartitionsSchema>();
        TopicPartition.byTopic(all).forEach((topic, indexes) -> topics.add(new PartitionsSchema(topic, indexes)));
        return enter(
                TransactionState.ONGOING,
                withVersion(raisesEpoch)
                        .withTransactionPartitions(topics)
                        .withTransactionStartTimestampMs(startMs(nowMs)));
    }

    /** Transitions to PrepareCommit or PrepareAbort. {@code nextProducerId} is -1 unless the epoch is exhausted. */
    TransactionMetadata prepared(boolean commit, boolean raisesEpoch, long nextProducerId, long nowMs) {
        return enter(
                commit ? TransactionState.PREPARE_COMMIT : TransactionState.PREPARE_ABORT,
                withVersion(raisesEpoch)
                        .withProducerEpoch(
                                (short) Math.min(value.producerEpoch() + (raisesEpoch ? 1 : 0), Short.MAX_VALUE))
                        .withNextProducerId(nextProducerId)
                        .withTransactionPartitions(topics())
                        .withTransactionStartTimestampMs(startMs(nowMs)));
    }

    TransactionMetadata completed() {
        return enter(
                state().isCommit() ? TransactionState.COMPLETE_COMMIT : TransactionState.COMPLETE_ABORT,
                valueWith(nextProducer()).withTransactionPartitions(List.of()));
    }

    private long startMs(long nowMs) {
        return state() == TransactionState.ONGOING ? value.transactionStartTimestampMs() : nowMs;
    }

    private TransactionLogValue withVersion(boolean raisesEpoch) {
        return value.withClientTransactionVersion(raisesEpoch ? TRANSACTION_V2 : 0);
    }

    private TransactionLogValue valueWith(ProducerEpoch producer) {
        return value.withProducerId(producer.id())
                .withProducerEpoch(producer.epoch())
                .withPreviousProducerId(
                        producer.id() == value.producerId() ? value.previousProducerId() : value.producerId())
                .withNextProducerId(-1);
    }

    private TransactionMetadata enter(TransactionState state, TransactionLogValue changed) {
        return new TransactionMetadata(id, changed.withTransactionStatus(state.stored()));
    }
}
