package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.quarkus.BrookletResource;
import io.quarkus.test.common.ResourceArg;
import io.quarkus.test.common.WithTestResource;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;

@QuarkusTest
@WithTestResource(value = BrookletResource.class, initArgs = @ResourceArg(name = "topics", value = "orders:3,invoices"))
class BillingTest {
    Brooklet kafka;

    @Test
    void anOrderGetsAnInvoice() {
        kafka.write("orders", "ada", "tea");

        assertEquals("invoice for tea", kafka.awaitRecords("invoices", 1).get(0).value());
    }
}
