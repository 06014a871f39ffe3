package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.brooklet.testkit.Brooklet;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;

class SecuredTest {
    @Test
    void aClientLogsInOverTls() throws Exception {
        var builder = Brooklet.builder().topic("orders", 1).tls().sasl("ada", "secret");
        try (var kafka = builder.start();
                var admin = Admin.create(kafka.clientProperties())) {
            assertEquals(Set.of("orders"), admin.listTopics().names().get());
        }
    }
}
