package com.example.zoo;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** What all the applications do alike. Their keys and values are text. */
final class Clients {
    static final Duration POLL = Duration.ofMillis(100);

    private Clients() {}

    static Producer<String, String> producer(String servers, String clientId, Map<String, ?> settings) {
        var all = new HashMap<String, Object>(settings);
        all.put("bootstrap.servers", servers);
        all.put("client.id", clientId);
        return new KafkaProducer<>(all, new StringSerializer(), new StringSerializer());
    }

    static Consumer<String, String> consumer(String servers, String group, Map<String, ?> settings) {
        var all = new HashMap<String, Object>(settings);
        all.put("bootstrap.servers", servers);
        all.put("client.id", group);
        all.put("group.id", group);
        all.put("auto.offset.reset", "earliest");
        all.put("enable.auto.commit", false);
        // A member learns of a rebalance at its next heartbeat, and these tests end before the default of 3 s.
        all.put("heartbeat.interval.ms", 50);
        all.put("fetch.max.wait.ms", 100);
        return new KafkaConsumer<>(all, new StringDeserializer(), new StringDeserializer());
    }

    static void commit(Consumer<?, ?> consumer) {
        unlessRebalanced(consumer::commitSync);
    }

    static void commitAfter(ConsumerRecord<?, ?> record, Consumer<?, ?> consumer) {
        var partition = new TopicPartition(record.topic(), record.partition());
        unlessRebalanced(() -> consumer.commitSync(Map.of(partition, new OffsetAndMetadata(record.offset() + 1))));
    }

    private static void unlessRebalanced(Runnable commit) {
        try {
            commit.run();
        } catch (RebalanceInProgressException | CommitFailedException e) {
            System.err.println("A rebalance came before the commit, so its records will come again.");
        }
    }
}
