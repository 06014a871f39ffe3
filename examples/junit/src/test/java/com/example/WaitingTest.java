package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.junit.WithBrooklet;
import org.junit.jupiter.api.Test;

class WaitingTest {
    @Test
    @WithBrooklet(topics = {"orders", "invoices"})
    void anOrderIsInvoiced(Brooklet kafka) {
        try (var billing = new Billing(kafka.bootstrapServers())) {
            kafka.awaitAssigned("billing");

            kafka.write("orders", "ada", "tea");

            var invoices = kafka.awaitRecords("invoices", 1);
            assertEquals("Invoice for tea", invoices.get(0).value());
            kafka.awaitCommitted("billing");
        }
    }
}
