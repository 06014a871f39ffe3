package com.example.zoo;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.KafkaRecord;
import io.brooklet.testkit.junit.ChaosTest;
import io.brooklet.testkit.junit.WithBrooklet;
import java.nio.file.Path;
import java.util.Collections;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@WithBrooklet(topics = {"visits", "counts"})
class VisitCountsTest {
    @Test
    void everyVisitIsCountedOnce(Brooklet kafka, @TempDir Path state) {
        try (var streams = VisitCounts.create(kafka.bootstrapServers(), state)) {
            streams.start();
            for (int round = 1; round <= 5; round++) {
                kafka.write("visits", Collections.nCopies(4, KafkaRecord.of("home", "ada")));
                kafka.awaitRecords("counts", 4 * round);
            }
        }

        var expected = IntStream.rangeClosed(1, 20).mapToObj(Integer::toString).toList();
        assertEquals(expected, Samples.values(kafka.read("counts")));
    }

    @ChaosTest(seeds = 5)
    void underChaos(Brooklet kafka, @TempDir Path state) {
        everyVisitIsCountedOnce(kafka, state);
    }
}
