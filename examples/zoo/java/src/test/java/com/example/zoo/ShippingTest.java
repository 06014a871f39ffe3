package com.example.zoo;

import static io.brooklet.testkit.RecordMatcher.aRecord;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.junit.ChaosTest;
import io.brooklet.testkit.junit.WithBrooklet;
import java.util.Set;
import org.junit.jupiter.api.Test;

@WithBrooklet(topics = {"orders", "shipments"})
class ShippingTest {
    @Test
    void everyOrderIsShipped(Brooklet kafka) throws Exception {
        var orders = Samples.numbered("order", 20);
        kafka.write("orders", Samples.records(orders));

        try (var shipping = kafka.runConsumer("shipping", () -> Shipping.run(kafka.bootstrapServers()))) {
            kafka.topic("shipments").awaitRecord(aRecord().withValue("order-19"));
        }

        assertEquals(Set.copyOf(orders), Set.copyOf(Samples.values(kafka.read("shipments"))), "the shipped orders");
    }

    @ChaosTest(seeds = 5)
    void underChaos(Brooklet kafka) throws Exception {
        everyOrderIsShipped(kafka);
    }
}
