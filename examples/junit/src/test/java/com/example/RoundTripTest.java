package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.brooklet.testkit.junit.WithBrooklet;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

@WithBrooklet(topics = "orders:3")
class RoundTripTest {
    @Test
    void aConsumerGetsWhatAProducerSent(Producer<String, Long> producer, Consumer<String, Long> consumer) {
        producer.send(new ProducerRecord<>("orders", "tea", 2L));

        consumer.subscribe(List.of("orders"));
        var order = consumer.poll(Duration.ofSeconds(30)).iterator().next();

        assertEquals("tea", order.key());
        assertEquals(2L, order.value());
    }

    @Test
    void theTopicExists(Admin admin) throws Exception {
        assertEquals(Set.of("orders"), admin.listTopics().names().get());
    }
}
