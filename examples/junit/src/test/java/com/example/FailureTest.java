package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.Fault;
import io.brooklet.testkit.KafkaRecord;
import io.brooklet.testkit.junit.ClientSettings;
import io.brooklet.testkit.junit.WithBrooklet;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.junit.jupiter.api.Test;

@WithBrooklet(topics = "orders", perMethod = true)
class FailureTest {
    @Test
    void aLostReplyMakesNoDuplicate(
            Brooklet kafka, @ClientSettings("enable.idempotence=true") Producer<String, String> producer)
            throws Exception {
        var fault = kafka.inject(Fault.loseReply().api("Produce").times(1));

        producer.send(new ProducerRecord<>("orders", "tea")).get();

        assertEquals(1, fault.hits());
        assertEquals(1, kafka.read("orders").size());
    }

    @Test
    void aRefusedRecordIsNotStored(Brooklet kafka, Producer<String, String> producer) {
        kafka.inject(Fault.error("TOPIC_AUTHORIZATION_FAILED").api("Produce").topic("orders"));

        var sent = producer.send(new ProducerRecord<>("orders", "tea"));

        var failure = assertThrows(ExecutionException.class, sent::get);
        assertInstanceOf(TopicAuthorizationException.class, failure.getCause());
        assertEquals(List.of(), kafka.read("orders"));
    }

    @Test
    void aProducerCarriesOnAfterACrash(Brooklet kafka, Producer<String, String> producer) throws Exception {
        producer.send(new ProducerRecord<>("orders", "tea")).get();

        kafka.crash();
        var pending = producer.send(new ProducerRecord<>("orders", "milk"));
        kafka.restart();
        pending.get();

        var orders = kafka.read("orders").stream().map(KafkaRecord::value).toList();
        assertEquals(List.of("tea", "milk"), orders);
    }
}
