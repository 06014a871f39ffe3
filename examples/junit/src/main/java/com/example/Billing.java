package com.example;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** An application to test. On a thread of its own, it writes an invoice for each new order. */
public final class Billing implements AutoCloseable {
    private final CompletableFuture<Void> work;
    private volatile boolean closed;

    public Billing(String servers) {
        work = CompletableFuture.runAsync(() -> run(servers), task -> new Thread(task, "billing").start());
    }

    @Override
    public void close() {
        closed = true;
        work.join();
    }

    private void run(String servers) {
        Map<String, Object> reading =
                Map.of("bootstrap.servers", servers, "group.id", "billing", "enable.auto.commit", false);
        Map<String, Object> writing = Map.of("bootstrap.servers", servers);
        try (var consumer = new KafkaConsumer<>(reading, new StringDeserializer(), new StringDeserializer());
                var producer = new KafkaProducer<>(writing, new StringSerializer(), new StringSerializer())) {
            consumer.subscribe(List.of("orders"));
            while (!closed) {
                var orders = consumer.poll(Duration.ofMillis(100));
                for (var order : orders) {
                    producer.send(new ProducerRecord<>("invoices", order.key(), "Invoice for " + order.value()));
                }
                if (!orders.isEmpty()) {
                    producer.flush();
                    consumer.commitSync();
                }
            }
        }
    }
}
