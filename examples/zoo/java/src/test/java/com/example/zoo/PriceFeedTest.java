package com.example.zoo;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.junit.ChaosTest;
import io.brooklet.testkit.junit.WithBrooklet;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

@WithBrooklet
class PriceFeedTest {
    @Test
    void aChangeIsReportedOnce(Brooklet kafka) throws Exception {
        kafka.createTopic("prices", 1, Map.of("cleanup.policy", "compact"));
        var products = Samples.numbered("product", 50);
        try (var producer = Clients.producer(kafka.bootstrapServers(), "pricing", Map.of())) {
            for (String product : products) {
                producer.send(new ProducerRecord<>("prices", product, "9.99")).get();
            }
        }
        var feed = new PriceFeed(kafka.bootstrapServers());

        assertEquals(products, feed.changes());
        assertEquals(List.of(), feed.changes(), "the changes since the last call");
    }

    @ChaosTest(seeds = 5)
    void underChaos(Brooklet kafka) throws Exception {
        aChangeIsReportedOnce(kafka);
    }
}
