package com.example.zoo;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.junit.ChaosTest;
import io.brooklet.testkit.junit.WithBrooklet;
import org.junit.jupiter.api.Test;

@WithBrooklet(topics = {"returns", "refunds"})
class RefundsTest {
    @Test
    void everyReturnIsRefunded(Brooklet kafka) throws Exception {
        var returns = Samples.numbered("return", 20);
        kafka.write("returns", Samples.records(returns));

        try (var refunds = kafka.runConsumer("refunds", () -> Refunds.run(kafka.bootstrapServers()))) {
            kafka.awaitCommitted("refunds");
            assertEquals(returns, Samples.values(kafka.awaitRecords("refunds", returns.size())), "the refunds");
        }
    }

    @ChaosTest(seeds = 5)
    void underChaos(Brooklet kafka) throws Exception {
        everyReturnIsRefunded(kafka);
    }
}
