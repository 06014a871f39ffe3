package com.example.zoo;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.junit.ChaosTest;
import io.brooklet.testkit.junit.WithBrooklet;
import org.junit.jupiter.api.Test;

@WithBrooklet(topics = "payments")
class PaymentsTest {
    @Test
    void everyInvoiceIsPaid(Brooklet kafka) throws Exception {
        var invoices = Samples.numbered("invoice", 50);

        try (var payments = new Payments(kafka.bootstrapServers())) {
            for (String invoice : invoices) {
                payments.pay(invoice);
            }
        }

        assertTrue(Samples.values(kafka.read("payments")).containsAll(invoices));
    }

    @ChaosTest(seeds = 5)
    void underChaos(Brooklet kafka) throws Exception {
        everyInvoiceIsPaid(kafka);
    }
}
