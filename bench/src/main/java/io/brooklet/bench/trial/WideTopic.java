package io.brooklet.bench.trial;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Creates a topic with many partitions, and produces a record to each. */
public final class WideTopic {
    private WideTopic() {}

    /** The time from the CreateTopics call until a record in each partition is acknowledged. */
    public static double fillMs(ClientFactory clients, String topic, int partitions) throws Exception {
        try (Admin admin = clients.admin();
                var producer = clients.producer(Map.of())) {
            Acknowledgements acknowledgements = new Acknowledgements();
            long startNanos = System.nanoTime();
            admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1)))
                    .all()
                    .get();
            for (int partition = 0; partition < partitions; partition++) {
                acknowledgements.send(producer, new ProducerRecord<>(topic, partition, null, new byte[100]));
            }
            producer.flush();
            double timeMs = (System.nanoTime() - startNanos) / 1e6;
            acknowledgements.require(partitions);
            Counts.require("records stored", partitions, Counts.stored(clients, topic, partitions));
            return timeMs;
        }
    }
}
