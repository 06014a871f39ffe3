package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.KafkaRecord;
import io.brooklet.testkit.junit.WithBrooklet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@WithBrooklet
class CompactionTest {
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
