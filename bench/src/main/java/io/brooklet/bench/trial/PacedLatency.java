package io.brooklet.bench.trial;

import io.brooklet.compat.harness.WireClient;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;

/**
 * End-to-end latency at a fixed send rate, while updates to another topic keep the log cleaner busy. Each record is
 * timed from when it was due, not from when it was sent, to avoid coordinated omission.
 */
public record PacedLatency(Samples timesUs) {
    private static final int RECORDS_PER_SECOND = 1000;
    private static final int MEASURED = 8_000;
    private static final int UPDATE_BATCHES_PER_SECOND = 100;
    private static final int UPDATES_PER_BATCH = 500;
    private static final int KEYS = 100_000;
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    public static PacedLatency in(Trial trial) throws Exception {
        return trial.once(PacedLatency.class, () -> run(trial));
    }

    private static PacedLatency run(Trial trial) throws Exception {
        trial.startFreshBroker(Map.of("log.cleaner.backoff.ms", "10"));
        ClientFactory clients = trial.clients();
        TopicPartition updated = clients.createTopic(
                        "updated",
                        1,
                        Map.of(
                                "cleanup.policy",
                                "compact",
                                "segment.bytes",
                                "1048576",
                                "min.cleanable.dirty.ratio",
                                "0.01"))
                .get(0);
        TopicPartition timed = clients.createTopic("timed", 1).get(0);
        int measured = trial.scaled(MEASURED);
        try (var sockets = new Connections(trial.broker());
                var producer = clients.producer(Map.of("linger.ms", 0));
                var consumer = clients.consumer(Map.of());
                var workers = new WorkerThreads(List.of(updater(sockets.add(), updated), sender(producer, timed)))) {
            consumer.assign(List.of(timed));
            long warmUpMs = trial.warmUp(Duration.ofSeconds(MEASURED / RECORDS_PER_SECOND))
                    .toMillis();
            receive(consumer, Math.toIntExact(warmUpMs * RECORDS_PER_SECOND / 1000));
            WireClient probe = sockets.add();
            long firstReplaced = Counts.stored(clients, updated.topic(), 1);
            Samples timesUs = receive(consumer, measured);
            workers.finish();
            requireCleaned(probe, updated, firstReplaced, trial);
            return new PacedLatency(timesUs);
        }
    }

    /** A small trial ends before a segment has rolled. */
    private static void requireCleaned(WireClient wire, TopicPartition partition, long offset, Trial trial) {
        if (trial.scaled(MEASURED) >= MEASURED && Requests.holds(wire, partition, offset)) {
            throw new IllegalStateException("The cleaner removed nothing while the latency was measured.");
        }
    }

    /** Key 0 begins every batch, and so is replaced at once. The others are random. */
    private static WorkerThreads.Step updater(WireClient wire, TopicPartition partition) {
        var schedule = new SendSchedule(UPDATE_BATCHES_PER_SECOND);
        var random = new SplittableRandom(1);
        var records = new SimpleRecord[UPDATES_PER_BATCH];
        return () -> {
            schedule.awaitTurn();
            Arrays.setAll(
                    records,
                    index -> new SimpleRecord(
                            System.currentTimeMillis(),
                            ByteBuffer.allocate(16)
                                    .putInt(index == 0 ? 0 : random.nextInt(KEYS))
                                    .array(),
                            new byte[32]));
            Requests.append(wire, partition, MemoryRecords.withRecords(Compression.NONE, records));
            return records.length;
        };
    }

    private static WorkerThreads.Step sender(KafkaProducer<byte[], byte[]> producer, TopicPartition partition) {
        var schedule = new SendSchedule(RECORDS_PER_SECOND);
        var acknowledgements = new Acknowledgements();
        return () -> {
            byte[] value =
                    ByteBuffer.allocate(100).putLong(schedule.awaitTurn()).array();
            acknowledgements.send(producer, new ProducerRecord<>(partition.topic(), value));
            return 1;
        };
    }

    private static Samples receive(KafkaConsumer<byte[], byte[]> consumer, int atLeast) {
        DoubleStream.Builder timesUs = DoubleStream.builder();
        for (int count = 0; count < atLeast; ) {
            var polled = consumer.poll(TIMEOUT);
            long nowNanos = System.nanoTime();
            if (polled.isEmpty()) {
                throw new IllegalStateException("No record came for " + TIMEOUT.toSeconds() + " s.");
            }
            polled.forEach(record ->
                    timesUs.add((nowNanos - ByteBuffer.wrap(record.value()).getLong()) / 1e3));
            count += polled.count();
        }
        return new Samples(timesUs.build().toArray());
    }
}
