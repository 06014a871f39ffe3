package io.brooklet.bench.rows;

import io.brooklet.bench.trial.Acknowledgements;
import io.brooklet.bench.trial.ClientFactory;
import io.brooklet.bench.trial.Counts;
import io.brooklet.bench.trial.Trial;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;

/** From the CreateTopics call until a record in each partition is acknowledged. */
final class ManyPartitions implements Row {
    private static final String TOPIC = "wide";
    private static final int PARTITIONS = 1000;

    @Override
    public Heading heading() {
        return new Heading("partitions", "create 1,000 partitions and write to each", Unit.MILLISECONDS, 15);
    }

    @Override
    public double measure(Trial trial) throws Exception {
        ClientFactory clients = trial.clients();
        int partitions = trial.scaled(PARTITIONS);
        try (Admin admin = clients.admin();
                var producer = clients.producer(Map.of())) {
            Acknowledgements acknowledgements = new Acknowledgements();
            long startNanos = System.nanoTime();
            admin.createTopics(List.of(new NewTopic(TOPIC, partitions, (short) 1)))
                    .all()
                    .get();
            for (int partition = 0; partition < partitions; partition++) {
                acknowledgements.send(producer, new ProducerRecord<>(TOPIC, partition, null, new byte[100]));
            }
            producer.flush();
            double timeMs = (System.nanoTime() - startNanos) / 1e6;

            acknowledgements.require(partitions);
            Counts.require("records stored", partitions, Counts.stored(clients, TOPIC, partitions));
            return timeMs;
        }
    }
}
