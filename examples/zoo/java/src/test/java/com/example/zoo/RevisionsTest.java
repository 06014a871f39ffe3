package com.example.zoo;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.junit.ChaosTest;
import io.brooklet.testkit.junit.WithBrooklet;
import org.junit.jupiter.api.Test;

@WithBrooklet(topics = "revisions")
class RevisionsTest {
    @Test
    void everyRevisionIsSaved(Brooklet kafka) {
        // Each is too large to share a batch.
        var texts = Samples.numbered("text ".repeat(4_000), 50);

        try (var revisions = new Revisions(kafka.bootstrapServers())) {
            texts.forEach(text -> revisions.save("contract", text));
        }

        assertTrue(Samples.values(kafka.read("revisions")).containsAll(texts));
    }

    @ChaosTest(seeds = 5)
    void underChaos(Brooklet kafka) {
        everyRevisionIsSaved(kafka);
    }
}
