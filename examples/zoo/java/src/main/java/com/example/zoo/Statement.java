package com.example.zoo;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** Lists the transfers that were made in transactions. The bug: by default, a consumer also gets aborted records. */
final class Statement {
    private static final TopicPartition TRANSFERS = new TopicPartition("transfers", 0);

    private Statement() {}

    static List<String> transfers(String servers) {
        Map<String, String> settings = Zoo.hasBugs() ? Map.of() : Map.of("isolation.level", "read_committed");
        var transfers = new ArrayList<String>();
        try (var consumer = Clients.consumer(servers, "statement", settings)) {
            consumer.assign(List.of(TRANSFERS));
            long end = consumer.endOffsets(List.of(TRANSFERS)).get(TRANSFERS);
            while (consumer.position(TRANSFERS) < end) {
                consumer.poll(Clients.POLL).forEach(transfer -> transfers.add(transfer.value()));
            }
        }
        return transfers;
    }
}
