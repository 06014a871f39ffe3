package io.brooklet.cli.kraft;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.shard.LogEntry;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.stored.TransactionLogKey;
import io.brooklet.wire.stored.TransactionLogValue;
import io.brooklet.wire.stored.TransactionLogValue.PartitionsSchema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Converts {@code __transaction_state}. The coordinator completes prepared transactions and times out open ones. */
final class TransactionsTranslation implements StateTranslation {
    private final Map<TransactionLogKey, TransactionLogValue> byId = new LinkedHashMap<>();

    @Override
    public void take(LogEntry entry) {
        for (StoredRecord record : entry.records()) {
            if (record.type() == TransactionLogKey.KEY) {
                byId.compute(
                        record.readKey(TransactionLogKey::read),
                        (key, old) -> record.readValue(TransactionLogValue.NEWEST_VERSION, TransactionLogValue::read));
            }
        }
    }

    @Override
    public List<LogEntry> result() {
        var entries = new ArrayList<LogEntry>();
        byId.forEach((key, value) -> entries.add(StateTranslation.entryOf(StoredRecord.of(
                TransactionLogKey.KEY, key, TransactionLogValue.NEWEST_VERSION, withMergedOffsets(value)))));
        return entries;
    }

    /** The import merges {@code __consumer_offsets} into partition 0. */
    private static TransactionLogValue withMergedOffsets(TransactionLogValue value) {
        List<PartitionsSchema> topics = value.transactionPartitions();
        return topics == null
                ? value
                : value.withTransactionPartitions(topics.stream()
                        .map(each ->
                                each.topic().equals(Topic.CONSUMER_OFFSETS) ? each.withPartitionIds(List.of(0)) : each)
                        .toList());
    }
}
