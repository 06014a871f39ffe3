package io.brooklet.coordinator.transaction;

import io.brooklet.coordinator.shard.StateLimit;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.stored.TransactionLogKey;
import io.brooklet.wire.stored.TransactionLogValue;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The metadata of one shard's transactional ids, with the code that stores and replays it. */
final class TransactionTable {
    private final Map<String, TransactionMetadata> byId = new HashMap<>();
    private final StateLimit.Usage usage;

    TransactionTable(StateLimit.Usage usage) {
        this.usage = usage;
    }

    void replay(StoredRecord record) {
        if (record.type() != TransactionLogKey.KEY) {
            throw record.unknownType();
        }
        String id = record.readKey(TransactionLogKey::read).transactionalId();
        TransactionLogValue value = record.readValue(TransactionLogValue.NEWEST_VERSION, TransactionLogValue::read);
        int sizeBefore = byId.size();
        if (value == null) {
            byId.remove(id);
        } else {
            TransactionState.of(value.transactionStatus()); // An unknown state must fail the load, not a request.
            byId.put(id, new TransactionMetadata(id, value));
        }
        usage.add((long) (byId.size() - sizeBefore) * StateLimit.weightOf(id.length()));
    }

    /** Whether the id is known, or another would fit in memory. */
    boolean hasRoomFor(String id) {
        return byId.containsKey(id) || usage.hasRoomFor(StateLimit.weightOf(id.length()));
    }

    @Nullable
    TransactionMetadata get(String id) {
        return byId.get(id);
    }

    Collection<TransactionMetadata> all() {
        return byId.values();
    }

    void store(Step step, TransactionMetadata changed) {
        step.append(StoredRecord.of(
                TransactionLogKey.KEY,
                new TransactionLogKey(changed.id()),
                TransactionLogValue.NEWEST_VERSION,
                changed.value().withTransactionLastUpdateTimestampMs(step.nowMs())));
    }

    void delete(Step step, String id) {
        step.append(StoredRecord.tombstone(TransactionLogKey.KEY, new TransactionLogKey(id)));
    }
}
