package io.brooklet.coordinator.transaction;

import io.brooklet.coordinator.shard.Step;
import io.brooklet.time.Futures;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Printable;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.TransactionMarker;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Completes a prepared transaction: writes a marker to each of its partitions, and then the Complete record. */
record TransactionCompleter(TransactionTable table, TransactionParticipants participants, int coordinatorEpoch) {
    static final long RETRY_MS = 500;

    static final long MAX_RETRY_MS = 8_000;
    private static final Logger LOG = LoggerFactory.getLogger(TransactionCompleter.class);

    /** A deleted partition needs no marker, and one that has seen a later epoch already has it. */
    private static final Set<ErrorCode> FINAL_RESULTS =
            Set.of(ErrorCode.NONE, ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, ErrorCode.INVALID_PRODUCER_EPOCH);

    /**
     * Starts once the step has committed, and goes on until it succeeds.
     *
     * @param then runs after the first attempt, in the step that stores Complete if that attempt succeeded
     */
    void begin(Step step, TransactionMetadata prepared, Consumer<Step> then) {
        attempt(step, prepared, List.copyOf(prepared.partitions()), RETRY_MS, (later, failures) -> {
            if (!failures.isEmpty()) {
                LOG.warn(
                        "The transaction of {} is decided, but cannot be marked in {}. It will be tried until it can.",
                        Printable.of(prepared.id()),
                        failures);
            }
            then.accept(later);
        });
    }

    private void attempt(
            Step step,
            TransactionMetadata prepared,
            List<TopicPartition> unmarked,
            long retryMs,
            BiConsumer<Step, Map<TopicPartition, ErrorCode>> then) {
        ProducerEpoch producer = prepared.producer();
        var marker = new TransactionMarker(
                producer.id(), producer.epoch(), prepared.state().isCommit(), coordinatorEpoch);
        step.afterCommit(
                () -> Futures.all(
                        unmarked, partition -> participants.writeMarker(partition, marker, prepared.raisesEpoch())),
                (later, errors) -> {
                    Map<TopicPartition, ErrorCode> failures = failures(unmarked, errors);
                    if (failures.isEmpty()) {
                        table.store(later, prepared.completed());
                    } else {
                        later.setTimer(
                                prepared.id(),
                                retryMs,
                                again -> attempt(
                                        again,
                                        prepared,
                                        List.copyOf(failures.keySet()),
                                        Math.min(2 * retryMs, MAX_RETRY_MS),
                                        (last, left) -> {}));
                    }
                    then.accept(later, failures);
                });
    }

    private static Map<TopicPartition, ErrorCode> failures(List<TopicPartition> partitions, List<ErrorCode> errors) {
        var failures = new TreeMap<TopicPartition, ErrorCode>();
        for (int i = 0; i < partitions.size(); i++) {
            if (!FINAL_RESULTS.contains(errors.get(i))) {
                failures.put(partitions.get(i), errors.get(i));
            }
        }
        return failures;
    }
}
