package com.example.zoo;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Refunds each return exactly once. The bug: its offsets are not in the transaction that holds its output. */
final class Refunds {
    private Refunds() {}

    static void run(String servers) {
        var settings = Map.of("isolation.level", "read_committed", "max.poll.records", 2);
        try (var consumer = Clients.consumer(servers, "refunds", settings);
                var producer = Clients.producer(servers, "refunds-out", Map.of("transactional.id", "refunds"))) {
            producer.initTransactions();
            consumer.subscribe(List.of("returns"));
            while (true) {
                var returns = consumer.poll(Clients.POLL);
                if (returns.isEmpty()) {
                    continue;
                }
                producer.beginTransaction();
                returns.forEach(item -> producer.send(new ProducerRecord<>("refunds", item.value())));
                if (Zoo.hasBugs()) {
                    producer.commitTransaction();
                    Clients.commit(consumer);
                } else {
                    commitTogether(returns, consumer, producer);
                }
            }
        }
    }

    private static void commitTogether(
            ConsumerRecords<String, String> returns, Consumer<?, ?> consumer, Producer<?, ?> producer) {
        try {
            producer.sendOffsetsToTransaction(returns.nextOffsets(), consumer.groupMetadata());
            producer.commitTransaction();
        } catch (CommitFailedException rebalanced) {
            producer.abortTransaction();
            for (var partition : returns.partitions()) {
                consumer.seek(partition, returns.records(partition).get(0).offset());
            }
        }
    }
}
