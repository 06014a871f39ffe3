package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.brooklet.testkit.Brooklet;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

class FailoverTest {
    @Test
    void aProducerCarriesOnWhenItsLeaderCrashes() throws Exception {
        var text = new StringSerializer();
        try (var cluster = Brooklet.builder().topic("orders", 1).startCluster(3);
                var producer = new KafkaProducer<>(cluster.clientProperties(), text, text)) {
            producer.send(new ProducerRecord<>("orders", "tea")).get();

            cluster.crash(cluster.leaderOf("orders", 0));

            var next = producer.send(new ProducerRecord<>("orders", "cake")).get();
            assertEquals(1, next.offset());
        }
    }
}
