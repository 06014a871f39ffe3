package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.KafkaRecord;
import io.brooklet.testkit.junit.WithBrooklet;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@WithBrooklet(settings = "log.retention.hours=48", perMethod = true)
class TimeTest {
    @Test
    void aRecordIsDeletedWhenItsRetentionHasPassed(Brooklet kafka) {
        kafka.write("orders", "ada", "tea");

        kafka.advance(Duration.ofHours(47));
        assertEquals(1, kafka.read("orders").size());

        kafka.advance(Duration.ofHours(2));
        assertEquals(0, kafka.read("orders").size());
    }

    @Test
    void compactionKeepsTheLastValueOfEachKey(Brooklet kafka) {
        kafka.createTopic("prices", 1, Map.of("cleanup.policy", "compact"));
        kafka.write("prices", "tea", "2.00");
        kafka.write("prices", "tea", "2.50");

        kafka.compact("prices");

        var prices = kafka.read("prices").stream().map(KafkaRecord::value).toList();
        assertEquals(List.of("2.50"), prices);
    }
}
