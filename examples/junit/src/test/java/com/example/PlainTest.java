package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.brooklet.testkit.Brooklet;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

class PlainTest {
    @Test
    void aSentRecordIsStored() throws Exception {
        var text = new StringSerializer();
        try (var kafka = Brooklet.start();
                var producer = new KafkaProducer<>(kafka.clientProperties(), text, text)) {
            producer.send(new ProducerRecord<>("orders", "ada", "tea")).get();

            assertEquals("tea", kafka.read("orders").get(0).value());
        }
    }
}
