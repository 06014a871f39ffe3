package com.example.zoo;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.common.TopicPartition;

/**
 * Adds up an order's lines, and commits at its end. The bug: it keeps a partial sum when its partition is revoked,
 * although it will get those lines again.
 */
final class Invoices implements ConsumerRebalanceListener {
    private int sum;

    void run(String servers, Map<String, Integer> totals) throws InterruptedException {
        try (var consumer = Clients.consumer(servers, "invoices", Map.of("max.poll.records", 12))) {
            consumer.subscribe(List.of("order-lines"), this);
            while (true) {
                for (var line : consumer.poll(Clients.POLL)) {
                    if (line.value().equals("end")) {
                        totals.put(line.key(), sum);
                        sum = 0;
                        Clients.commitAfter(line, consumer);
                    } else {
                        sum += priceOf(line.value());
                    }
                }
            }
        }
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        if (!Zoo.hasBugs()) {
            sum = 0;
        }
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}

    /** Stands for a call to another service. */
    private static int priceOf(String item) throws InterruptedException {
        Thread.sleep(1);
        return item.equals("tea") ? 2 : 5;
    }
}
