package com.example.zoo;

import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Records who did what. The bug: it never retries, and {@code flush} does not report a failed send. */
final class AuditLog implements AutoCloseable {
    private final Producer<String, String> producer;

    AuditLog(String servers) {
        producer = Clients.producer(servers, "audit", Zoo.hasBugs() ? Map.of("retries", 0) : Map.of());
    }

    void append(String action) throws InterruptedException, ExecutionException {
        var sent = producer.send(new ProducerRecord<>("audit", action));
        if (Zoo.hasBugs()) {
            producer.flush();
        } else {
            sent.get();
        }
    }

    @Override
    public void close() {
        producer.close();
    }
}
