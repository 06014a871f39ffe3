package com.example.zoo;

import java.util.HashMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Sends payments. The bug: without idempotence, a retry after a lost response stores the payment twice. */
final class Payments implements AutoCloseable {
    private final Producer<String, String> producer;

    Payments(String servers) {
        var settings = new HashMap<String, Object>();
        if (Zoo.hasBugs()) {
            settings.put("acks", "1"); // This also turns idempotence off.
        } else {
            settings.put("acks", "all");
            settings.put("enable.idempotence", true);
        }
        producer = Clients.producer(servers, "payments", settings);
    }

    void pay(String invoice) throws InterruptedException, ExecutionException {
        producer.send(new ProducerRecord<>("payments", invoice)).get();
    }

    @Override
    public void close() {
        producer.close();
    }
}
