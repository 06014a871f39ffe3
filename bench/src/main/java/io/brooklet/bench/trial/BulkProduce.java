package io.brooklet.bench.trial;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** A default Java producer sends 1 GB of random 1,000-byte records to a fresh broker. */
public record BulkProduce(int records, List<TopicPartition> partitions, Duration time, Duration brokerCpu) {
    public static final String TOPIC = "bulk";
    public static final int PARTITIONS = 6;

    static final int VALUE_BYTES = 1000;

    private static final int RECORDS = 1_000_000;

    public static BulkProduce in(Trial trial) throws Exception {
        return trial.once(BulkProduce.class, () -> {
            trial.startFreshBroker();
            return run(trial, Map.of());
        });
    }

    /** The rate at which the values moved, if that took this long. */
    public double bytesPerSecond(Duration taken) {
        return (double) records * VALUE_BYTES / (taken.toNanos() / 1e9);
    }

    static BulkProduce run(Trial trial, Map<String, String> clientSettings) throws Exception {
        ClientFactory clients = trial.clients();
        ProcessUsage usage = trial.usage();
        List<TopicPartition> partitions = clients.createTopic(TOPIC, PARTITIONS);
        int records = trial.scaled(RECORDS);
        byte[] value = new byte[VALUE_BYTES];
        new Random(1).nextBytes(value);

        try (var producer = clients.producer(clientSettings)) {
            Acknowledgements acknowledgements = new Acknowledgements();
            Duration cpuBefore = usage.cpu();
            long startNanos = System.nanoTime();
            for (int i = 0; i < records; i++) {
                acknowledgements.send(producer, new ProducerRecord<>(TOPIC, value));
            }
            producer.flush();
            Duration time = Duration.ofNanos(System.nanoTime() - startNanos);
            Duration cpu = usage.cpu().minus(cpuBefore);

            acknowledgements.require(records);
            Counts.require("records stored", records, Counts.stored(clients, TOPIC, PARTITIONS));
            return new BulkProduce(records, partitions, time, cpu);
        }
    }
}
