package com.example.zoo;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.brooklet.testkit.Brooklet;
import io.brooklet.testkit.junit.ChaosTest;
import io.brooklet.testkit.junit.WithBrooklet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

@WithBrooklet(topics = "pages")
class SearchIndexTest {
    @Test
    void everyPageIsIndexed(Brooklet kafka) throws Exception {
        var pages = Samples.numbered("page", 50);
        kafka.write("pages", Samples.records(pages));
        Set<String> index = ConcurrentHashMap.newKeySet();

        try (var search = kafka.runConsumer("search", () -> SearchIndex.run(kafka.bootstrapServers(), index))) {
            kafka.awaitCommitted("search");
        }

        assertEquals(Set.copyOf(pages), index);
    }

    @ChaosTest(seeds = 5)
    void underChaos(Brooklet kafka) throws Exception {
        everyPageIsIndexed(kafka);
    }
}
