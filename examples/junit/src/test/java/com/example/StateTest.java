package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.KafkaRecord;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateTest {
    @Test
    void aRestoreUndoesWhatCameAfterTheSnapshot() {
        try (var kafka = Brooklet.start()) {
            var tea = kafka.write("orders", "ada", "tea");
            var snapshot = kafka.snapshot();
            kafka.write("orders", List.of(KafkaRecord.of("bob", "milk").withHeader("source", "web")));

            kafka.restore(snapshot);

            assertEquals(List.of(tea), kafka.read("orders"));
        }
    }

    @Test
    void aKeptFolderOutlivesItsBroker(@TempDir Path folder) {
        var builder = Brooklet.builder()
                .topic("prices", 3, Map.of("cleanup.policy", "compact"))
                .setting("auto.create.topics.enable", false)
                .dataDir(folder);

        try (var kafka = builder.start()) {
            kafka.write("prices", "tea", "2.50");
        }

        try (var kafka = builder.start()) {
            assertEquals("2.50", kafka.read("prices").get(0).value());
        }
    }
}
