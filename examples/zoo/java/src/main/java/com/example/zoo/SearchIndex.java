package com.example.zoo;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.RetriableCommitFailedException;
import org.apache.kafka.common.TopicPartition;

/** Indexes pages. The bug: it retries a failed asynchronous commit, by which time a later one may be stored. */
final class SearchIndex {
    private SearchIndex() {}

    static void run(String servers, Set<String> index) {
        try (var consumer = Clients.consumer(servers, "search", Map.of("max.poll.records", 1))) {
            consumer.subscribe(List.of("pages"));
            while (true) {
                consumer.poll(Clients.POLL).forEach(page -> index.add(page.value()));
                if (Zoo.hasBugs()) {
                    consumer.commitAsync((offsets, failure) -> retry(consumer, offsets, failure));
                } else {
                    consumer.commitAsync(); // If it fails, the next one makes up for it.
                }
            }
        }
    }

    private static void retry(
            Consumer<?, ?> consumer, Map<TopicPartition, OffsetAndMetadata> offsets, Exception failure) {
        if (failure instanceof RetriableCommitFailedException) {
            consumer.commitAsync(offsets, null);
        }
    }
}
