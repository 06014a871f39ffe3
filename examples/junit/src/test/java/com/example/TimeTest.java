package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.junit.WithBrooklet;
import java.time.Duration;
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
}
