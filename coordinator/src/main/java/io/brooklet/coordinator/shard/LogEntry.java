package io.brooklet.coordinator.shard;

import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.batch.TransactionMarker;
import java.util.List;

/** One batch in a coordinator's log: plain records, transactional records, or a transaction marker. */
public sealed interface LogEntry {
    List<StoredRecord> records();

    /** Non-transactional records. */
    record Plain(List<StoredRecord> records) implements LogEntry {}

    /** Records that take effect only if their producer's transaction commits. */
    record Pending(ProducerEpoch producer, List<StoredRecord> records) implements LogEntry {}

    /** A commit or abort marker. */
    record End(TransactionMarker marker) implements LogEntry {
        @Override
        public List<StoredRecord> records() {
            return List.of();
        }
    }
}
