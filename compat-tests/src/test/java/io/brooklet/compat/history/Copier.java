package io.brooklet.compat.history;

import io.brooklet.compat.history.History.Outcome;
import io.brooklet.compat.history.History.Pass;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** A member of a group that copies the input topic to the output topic, and commits its offsets with the copies. */
final class Copier implements Callable<Void>, ConsumerRebalanceListener {
    static final int SESSION_TIMEOUT_MS = 2000;

    private static final int TRANSACTIONS_PER_REJOIN = 40;

    private final WorkloadClients clients;
    private final Recorder recorder;
    private final TransactionRunner transactor;
    private final Random random;
    private final Map<TopicPartition, Pass> passes = new HashMap<>();

    Copier(WorkloadClients clients, Recorder recorder, TransactionRunner transactor, Random random) {
        this.clients = clients;
        this.recorder = recorder;
        this.transactor = transactor;
        this.random = random;
    }

    @Override
    public Void call() throws InterruptedException {
        Consumer<Long, Long> consumer = clients.consumer(
                "member-" + transactor.name(),
                Map.of(
                        "group.id",
                        clients.group(),
                        "group.protocol",
                        "classic",
                        "auto.offset.reset",
                        "earliest",
                        "session.timeout.ms",
                        SESSION_TIMEOUT_MS,
                        "max.poll.interval.ms",
                        2 * SESSION_TIMEOUT_MS,
                        "heartbeat.interval.ms",
                        50,
                        "max.poll.records",
                        20));
        try (transactor) {
            consumer.subscribe(List.of(clients.inputTopic()), this);
            boolean aheadOfGroup = false;
            while (!recorder.isStopped() && transactor.connect()) {
                aheadOfGroup = aheadOfGroup ? !rewind(consumer) : !copy(consumer);
            }
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
        return null;
    }

    /** False if records were read and their copies may not have been committed. */
    private boolean copy(Consumer<Long, Long> consumer) throws InterruptedException {
        ConsumerRecords<Long, Long> records = consumer.poll(Duration.ofMillis(50));
        if (records.isEmpty()) {
            return true;
        }
        List<TopicPartition> outputs = clients.outputs();
        List<Sends.Draft> copies = new ArrayList<>();
        for (ConsumerRecord<Long, Long> record : records) {
            passes.computeIfAbsent(
                            new TopicPartition(record.topic(), record.partition()),
                            partition -> recorder.beginPass(transactor.name(), partition, record.offset()))
                    .reads()
                    .add(recorder.read(record));
            copies.add(new Sends.Draft(outputs.get(random.nextInt(outputs.size())), record.value()));
        }
        var member = consumer.groupMetadata();
        Outcome outcome = transactor.transact(
                copies,
                producer -> producer.sendOffsetsToTransaction(records.nextOffsets(), member),
                transactor.drawFate());
        if (random.nextInt(TRANSACTIONS_PER_REJOIN) == 0) {
            consumer.unsubscribe();
            consumer.subscribe(List.of(clients.inputTopic()), this);
        }
        return outcome == Outcome.OK;
    }

    /** Goes back to the group's offsets. False if the broker did not tell them in time. */
    private boolean rewind(Consumer<Long, Long> consumer) {
        try {
            var committed = consumer.committed(consumer.assignment(), WorkloadClients.CALL_LIMIT);
            for (TopicPartition partition : consumer.assignment()) {
                var offset = committed.get(partition);
                consumer.seek(partition, offset == null ? 0 : offset.offset());
            }
            passes.clear();
            return true;
        } catch (TimeoutException e) {
            return false;
        }
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        partitions.forEach(passes::remove);
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        recorder.counts.add(EventCounts.REBALANCES);
    }
}
