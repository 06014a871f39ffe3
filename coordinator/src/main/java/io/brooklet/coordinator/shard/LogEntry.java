package io.brooklet.coordinator.shard;

import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.batch.TransactionMarker;
import java.util.List;

/** What one step adds to a shard's log: one batch. */
public sealed interface LogEntry {
    List<StoredRecord> records();

    /** Records that count at once. */
    record Plain(List<StoredRecord> records) implements LogEntry {}

    /** Records that count only if their producer's transaction commits. */
    record Pending(ProducerEpoch producer, List<StoredRecord> records) implements LogEntry {}

    /** The end of a producer's transaction. */
    record End(TransactionMarker marker) implements LogEntry {
        @Override
        public List<StoredRecord> records() {
            return List.of();
        }
    }
}
