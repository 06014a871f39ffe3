package io.brooklet.compat.history;

import io.brooklet.compat.history.History.Pass;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;

/**
 * Reads every partition from its start. One that wanders takes small fetches and keeps seeking to any offset that it
 * has reached, so that its fetches begin and end inside transactions, and in old segments.
 */
final class Reader implements Callable<Void> {
    static final String TAIL = "tail";
    static final String WANDERER = "wanderer";

    private final WorkloadClients clients;
    private final Recorder recorder;
    private final String name;
    private final Random random;
    private final Map<TopicPartition, Pass> passes = new HashMap<>();
    private final Map<TopicPartition, Long> reached = new HashMap<>();

    Reader(WorkloadClients clients, Recorder recorder, String name, Random random) {
        this.clients = clients;
        this.recorder = recorder;
        this.name = name;
        this.random = random;
    }

    @Override
    public Void call() throws InterruptedException {
        boolean wanders = name.equals(WANDERER);
        Consumer<Long, Long> consumer = clients.consumer(
                name, wanders ? Map.of("max.partition.fetch.bytes", 1000, "max.poll.records", 10) : Map.of());
        try {
            consumer.assign(clients.partitions());
            clients.partitions().forEach(partition -> seek(consumer, partition, 0));
            while (!recorder.isStopped()) {
                ConsumerRecords<Long, Long> records = consumer.poll(Duration.ofMillis(50));
                note(records);
                if (wanders && !records.isEmpty()) {
                    wander(consumer);
                }
            }
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
        return null;
    }

    private void note(ConsumerRecords<Long, Long> records) {
        for (TopicPartition partition : records.partitions()) {
            for (var record : records.records(partition)) {
                passes.get(partition).reads().add(recorder.read(record));
            }
        }
        records.nextOffsets().forEach((partition, next) -> reached.merge(partition, next.offset(), Math::max));
    }

    /** Half of the seeks are to the furthest offset so far, or the wanderer would never get any further. */
    private void wander(Consumer<Long, Long> consumer) throws InterruptedException {
        if (random.nextInt(3) == 0) {
            List<TopicPartition> partitions = clients.partitions();
            TopicPartition partition = partitions.get(random.nextInt(partitions.size()));
            long furthest = reached.getOrDefault(partition, 0L);
            seek(consumer, partition, random.nextBoolean() ? furthest : random.nextLong(furthest + 1));
        }
        recorder.awaitTransaction();
    }

    private void seek(Consumer<Long, Long> consumer, TopicPartition partition, long offset) {
        consumer.seek(partition, offset);
        passes.put(partition, recorder.beginPass(name, partition, offset));
    }
}
