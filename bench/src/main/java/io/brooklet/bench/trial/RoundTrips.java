package io.brooklet.bench.trial;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** One record at a time goes from a producer to a waiting consumer, through the broker that took the bulk topic. */
public record RoundTrips(Samples timesUs) {
    private static final String TOPIC = "round-trips";
    private static final int VALUE_BYTES = 100;
    private static final int UNMEASURED = 10_000;
    private static final int MEASURED = 10_000;

    public static RoundTrips in(Trial trial) throws Exception {
        return trial.once(RoundTrips.class, () -> run(trial));
    }

    private static RoundTrips run(Trial trial) throws Exception {
        BulkProduce.in(trial);
        ClientFactory clients = trial.clients();
        List<TopicPartition> partitions = clients.createTopic(TOPIC, 1);
        int unmeasured = trial.scaled(UNMEASURED);
        double[] timesUs = new double[unmeasured + trial.scaled(MEASURED)];
        try (var producer = clients.producer(Map.of("linger.ms", 0));
                var consumer = clients.consumer(Map.of())) {
            consumer.assign(partitions);
            Acknowledgements acknowledgements = new Acknowledgements();
            for (int i = 0; i < timesUs.length; i++) {
                long startNanos = System.nanoTime();
                acknowledgements.send(producer, new ProducerRecord<>(TOPIC, new byte[VALUE_BYTES]));
                Counts.read(consumer, 1, VALUE_BYTES);
                timesUs[i] = (System.nanoTime() - startNanos) / 1e3;
            }
            producer.flush();
            acknowledgements.require(timesUs.length);
        }
        return new RoundTrips(new Samples(Arrays.copyOfRange(timesUs, unmeasured, timesUs.length)));
    }
}
