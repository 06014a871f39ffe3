package com.example.zoo;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.KafkaRecord;
import io.brooklet.testkit.junit.ChaosTest;
import io.brooklet.testkit.junit.WithBrooklet;
import java.util.Collections;
import java.util.HashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

@WithBrooklet(topics = "order-lines")
class InvoicesTest {
    @Test
    void anInvoiceIsTheSumOfItsLines(Brooklet kafka) throws Exception {
        var expected = new HashMap<String, Integer>();
        for (String order : Samples.numbered("order", 60)) {
            kafka.write("order-lines", Collections.nCopies(10, KafkaRecord.of(order, "tea")));
            kafka.write("order-lines", order, "end");
            expected.put(order, 20);
        }
        var totals = new ConcurrentHashMap<String, Integer>();

        try (var invoices = kafka.runConsumer("invoices", () -> new Invoices().run(kafka.bootstrapServers(), totals))) {
            kafka.awaitCommitted("invoices");
        }

        assertEquals(expected, totals, "the invoices' totals");
    }

    @ChaosTest(seeds = 5)
    void underChaos(Brooklet kafka) throws Exception {
        anInvoiceIsTheSumOfItsLines(kafka);
    }
}
