package io.brooklet.cli.kraft;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.shard.LogEntry;
import io.brooklet.coordinator.shard.StoredRecord;
import java.util.List;

/** Converts one partition of a Kafka internal topic to the records that Brooklet's coordinator loads. */
sealed interface StateTranslation permits OffsetsTranslation, TransactionsTranslation, SharesTranslation {
    static StateTranslation of(String topic, long nowMs) {
        return switch (topic) {
            case Topic.CONSUMER_OFFSETS -> new OffsetsTranslation(nowMs);
            case Topic.TRANSACTION_STATE -> new TransactionsTranslation();
            default -> new SharesTranslation();
        };
    }

    void take(LogEntry entry);

    List<LogEntry> result();

    static LogEntry entryOf(StoredRecord record) {
        return new LogEntry.Plain(List.of(record));
    }
}
