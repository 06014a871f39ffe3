package com.example.zoo;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** Follows a compacted topic. The bug: it counts records to find its next offset, but offsets have gaps. */
final class PriceFeed {
    private static final TopicPartition PRICES = new TopicPartition("prices", 0);

    private final String servers;
    private long nextOffset;

    PriceFeed(String servers) {
        this.servers = servers;
    }

    /** The products whose prices have changed since the last call. */
    List<String> changes() {
        var products = new ArrayList<String>();
        try (var consumer = Clients.consumer(servers, "price-feed", Map.of())) {
            consumer.assign(List.of(PRICES));
            consumer.seek(PRICES, nextOffset);
            long end = consumer.endOffsets(List.of(PRICES)).get(PRICES);
            while (consumer.position(PRICES) < end) {
                for (var price : consumer.poll(Clients.POLL)) {
                    products.add(price.key());
                    nextOffset = Zoo.hasBugs() ? nextOffset + 1 : price.offset() + 1;
                }
            }
        }
        return products;
    }
}
