package io.brooklet.bench.trial;

import io.brooklet.compat.harness.WireClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.AlterConfigOp.OpType;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;

/** A fresh broker with a small heap compacts a partition that has ten records for each key. */
public final class Compaction {
    private static final String TOPIC = "updates";
    private static final int RECORDS_PER_KEY = 10;
    private static final long SEGMENT_MS = Duration.ofHours(1).toMillis();
    private static final Duration TIMEOUT = Duration.ofMinutes(10);
    private static final long POLL_MS = 10;

    /** Room for either broker to map a million keys in one pass, with its table not crowded. */
    private static final int DEDUPE_BUFFER_BYTES = 50 << 20;

    private final ClientFactory clients;
    private final Updates updates;

    private Compaction(ClientFactory clients, Updates updates) {
        this.clients = clients;
        this.updates = updates;
    }

    /** The time from the change of policy until the log is compacted. */
    public static Duration time(Trial trial, int fullScaleKeys) throws Exception {
        trial.startSmallBroker(Map.of(
                "log.cleaner.backoff.ms", "10",
                "log.cleaner.dedupe.buffer.size", Integer.toString(DEDUPE_BUFFER_BYTES),
                "log.roll.ms", Long.toString(SEGMENT_MS)));
        int keys = trial.scaled(fullScaleKeys);
        return new Compaction(trial.clients(), new Updates(keys, Math.multiplyExact(keys, RECORDS_PER_KEY))).run();
    }

    private Duration run() throws Exception {
        List<TopicPartition> partitions = clients.createTopic(TOPIC, 1);
        write();

        Duration time;
        try (Admin admin = clients.admin();
                WireClient wire = clients.broker().connect()) {
            var topic = new ConfigResource(ConfigResource.Type.TOPIC, TOPIC);
            var compact = new AlterConfigOp(new ConfigEntry("cleanup.policy", "compact"), OpType.SET);
            // The client connects here, off the clock.
            admin.describeConfigs(List.of(topic)).all().get();
            long startNanos = System.nanoTime();
            admin.incrementalAlterConfigs(Map.of(topic, List.of(compact))).all().get();
            // No pass but the last can know that this record was replaced.
            while (Requests.holds(wire, partitions.get(0), updates.records() - 2)) {
                if (System.nanoTime() - startNanos > TIMEOUT.toNanos()) {
                    throw new IllegalStateException(
                            "The log was not compacted within " + TIMEOUT.toMinutes() + " minutes.");
                }
                Thread.sleep(POLL_MS);
            }
            time = Duration.ofNanos(System.nanoTime() - startNanos);
        }
        check(partitions);
        return time;
    }

    /** The updates are dated so far back that one more record, dated now, closes their segment. */
    private void write() {
        long nowMs = System.currentTimeMillis();
        try (var producer = clients.producer(Map.of())) {
            Acknowledgements acknowledgements = new Acknowledgements();
            for (int offset = 0; offset < updates.records(); offset++) {
                acknowledgements.send(
                        producer,
                        new ProducerRecord<>(
                                TOPIC, 0, nowMs - 2 * SEGMENT_MS, updates.key(offset), updates.value(offset)));
            }
            producer.flush();
            acknowledgements.send(producer, new ProducerRecord<>(TOPIC, 0, nowMs, new byte[1], new byte[1]));
            producer.flush();
            acknowledgements.require(updates.records() + 1L);
        }
    }

    private void check(List<TopicPartition> partitions) {
        long left = 0;
        try (var consumer = clients.consumer(Map.of("fetch.max.wait.ms", 10))) {
            consumer.assign(partitions);
            while (consumer.position(partitions.get(0)) < updates.records()) {
                long before = consumer.position(partitions.get(0));
                for (var record : consumer.poll(TIMEOUT)) {
                    if (record.offset() < updates.records()) {
                        updates.requireNewest((int) record.offset(), record.key(), record.value());
                        left++;
                    }
                }
                if (consumer.position(partitions.get(0)) == before) {
                    throw new IllegalStateException("The compacted log could not be read past offset " + before + ".");
                }
            }
        }
        Counts.require("records after compaction", updates.keys(), left);
    }
}
