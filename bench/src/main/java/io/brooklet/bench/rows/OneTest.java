package io.brooklet.bench.rows;

import io.brooklet.bench.trial.ClientFactory;
import io.brooklet.bench.trial.Counts;
import io.brooklet.bench.trial.Samples;
import io.brooklet.bench.trial.Trial;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;

/** What a typical integration test does, from creating its clients to closing them. */
final class OneTest implements Row {
    private static final int TESTS = 20;

    @Override
    public Heading heading() {
        return new Heading("one-test", "one test: new clients, topic and group, one record", Unit.MILLISECONDS, 5);
    }

    @Override
    public double measure(Trial trial) throws Exception {
        ClientFactory clients = trial.clients();
        double[] timesMs = new double[Math.max(3, trial.scaled(TESTS))];
        for (int i = 0; i < timesMs.length; i++) {
            long startNanos = System.nanoTime();
            runTest(clients, "test-" + i);
            timesMs[i] = (System.nanoTime() - startNanos) / 1e6;
        }
        return new Samples(timesMs).median();
    }

    private static void runTest(ClientFactory clients, String name) throws Exception {
        try (var producer = clients.producer(Map.of())) {
            producer.send(new ProducerRecord<>(name, new byte[100])).get();
        }
        // Closing a consumer waits for its pending fetch, which would add the default 500 ms to any broker's time.
        try (var consumer = clients.consumer(Map.of("group.id", name, "fetch.max.wait.ms", 10))) {
            consumer.subscribe(List.of(name));
            Counts.read(consumer, 1, 100);
            consumer.commitSync();
        }
    }
}
