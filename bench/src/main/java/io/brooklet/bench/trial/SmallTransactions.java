package io.brooklet.bench.trial;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** A default Java producer commits one record at a time to a fresh broker, each as soon as the last commit returns. */
public record SmallTransactions(int count, Duration time) {
    static final String TOPIC = "transactions";

    private static final int VALUE_BYTES = 100;
    private static final int UNMEASURED = 2_000;
    private static final int MEASURED = 2_000;
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    public static SmallTransactions in(Trial trial) throws Exception {
        trial.startFreshBroker();
        ClientFactory clients = trial.clients();
        List<TopicPartition> partitions = clients.createTopic(TOPIC, 1);
        int unmeasured = trial.scaled(UNMEASURED);
        int measured = trial.scaled(MEASURED);

        Duration time;
        try (var producer = clients.producer(Map.of("transactional.id", "bench"))) {
            producer.initTransactions();
            commitEach(producer, 0, unmeasured);
            long startNanos = System.nanoTime();
            commitEach(producer, unmeasured, unmeasured + measured);
            time = Duration.ofNanos(System.nanoTime() - startNanos);
        }
        try (var consumer = clients.consumer(Map.of("isolation.level", "read_committed", "fetch.max.wait.ms", 10))) {
            consumer.assign(partitions);
            requireEach(consumer, unmeasured + measured);
        }
        return new SmallTransactions(measured, time);
    }

    public double perSecond() {
        return count / (time.toNanos() / 1e9);
    }

    /** A commit throws if its record was refused. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private static void commitEach(Producer<byte[], byte[]> producer, int from, int to) {
        for (int number = from; number < to; number++) {
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(TOPIC, value(number)));
            producer.commitTransaction();
        }
    }

    static byte[] value(int number) {
        return ByteBuffer.allocate(VALUE_BYTES).putInt(number).array();
    }

    /** Fails unless the consumer returns this many records, numbered in order from 0. */
    static void requireEach(Consumer<byte[], byte[]> consumer, int records) {
        int count = 0;
        while (count < records) {
            ConsumerRecords<byte[], byte[]> polled = consumer.poll(TIMEOUT);
            // A poll that only passes a commit marker has no records, but it does move on.
            if (polled.isEmpty() && polled.nextOffsets().isEmpty()) {
                break;
            }
            for (var record : polled) {
                int number = ByteBuffer.wrap(record.value()).getInt();
                if (number != count) {
                    throw new IllegalStateException("Offset " + record.offset() + " holds the record of transaction "
                            + number + " where that of " + count + " was expected.");
                }
                count++;
            }
        }
        Counts.require("committed records", records, count);
    }
}
