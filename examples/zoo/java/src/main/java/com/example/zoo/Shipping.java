package com.example.zoo;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Ships each order at least once. The bug: it commits first, so it loses the orders in hand if it dies. */
final class Shipping {
    private Shipping() {}

    static void run(String servers) throws InterruptedException, ExecutionException {
        try (var consumer = Clients.consumer(servers, "shipping", Map.of("max.poll.records", 2));
                var producer = Clients.producer(servers, "shipping-out", Map.of())) {
            consumer.subscribe(List.of("orders"));
            while (true) {
                var orders = consumer.poll(Clients.POLL);
                if (orders.isEmpty()) {
                    continue;
                }
                if (Zoo.hasBugs()) {
                    Clients.commit(consumer);
                    ship(orders, producer);
                } else {
                    ship(orders, producer);
                    Clients.commit(consumer);
                }
            }
        }
    }

    private static void ship(ConsumerRecords<String, String> orders, Producer<String, String> producer)
            throws InterruptedException, ExecutionException {
        for (var order : orders) {
            producer.send(new ProducerRecord<>("shipments", order.value())).get();
        }
    }
}
