package com.example.zoo;

import java.util.Map;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Saves a document's revisions. The bug: with several requests in flight and no idempotence, a retry is overtaken. */
final class Revisions implements AutoCloseable {
    private final Producer<String, String> producer;

    Revisions(String servers) {
        boolean idempotent = !Zoo.hasBugs();
        producer = Clients.producer(servers, "revisions", Map.of("enable.idempotence", idempotent));
    }

    void save(String document, String text) {
        producer.send(new ProducerRecord<>("revisions", document, text), (stored, failure) -> {
            if (failure != null) {
                System.err.println("A revision of " + document + " was not saved: " + failure);
            }
        });
    }

    @Override
    public void close() {
        producer.close();
    }
}
