package com.example.zoo;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.junit.ChaosTest;
import io.brooklet.testkit.junit.WithBrooklet;
import org.junit.jupiter.api.Test;

@WithBrooklet(topics = "audit")
class AuditLogTest {
    @Test
    void everyActionIsRecorded(Brooklet kafka) throws Exception {
        var actions = Samples.numbered("login", 50);

        try (var log = new AuditLog(kafka.bootstrapServers())) {
            for (String action : actions) {
                log.append(action);
            }
        }

        assertEquals(actions, Samples.values(kafka.read("audit")), "the recorded actions");
    }

    @ChaosTest(seeds = 5)
    void underChaos(Brooklet kafka) throws Exception {
        everyActionIsRecorded(kafka);
    }
}
