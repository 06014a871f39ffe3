package io.brooklet.coordinator.transaction;

import static java.util.Objects.requireNonNull;

import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.stored.TransactionLogKey;
import io.brooklet.wire.stored.TransactionLogValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replays {@code __transaction_state} to find transaction outcomes, to repair a partition that has lost markers. */
public final class TransactionHistory {
    private final TopicPartition partition;
    private final Map<String, TransactionMetadata> ongoing = new HashMap<>();
    private final Map<ProducerEpoch, List<Boolean>> commits = new HashMap<>();
    private final Set<ProducerEpoch> onePerEpoch = new HashSet<>();

    public TransactionHistory(TopicPartition partition) {
        this.partition = partition;
    }

    public void replay(StoredRecord record) {
        String id = record.readKey(TransactionLogKey::read).transactionalId();
        TransactionLogValue value = record.readValue(TransactionLogValue.NEWEST_VERSION, TransactionLogValue::read);
        if (value == null) {
            ongoing.remove(id);
            return;
        }
        var now = new TransactionMetadata(id, value);
        if (now.state() == TransactionState.ONGOING) {
            if (now.partitions().contains(partition)) {
                ongoing.put(id, now);
                commits.computeIfAbsent(now.producer(), first -> new ArrayList<>());
                if (now.raisesEpoch()) {
                    onePerEpoch.add(now.producer());
                }
            }
            return;
        }
        TransactionMetadata ended = ongoing.remove(id);
        if (ended != null) {
            requireNonNull(commits.get(ended.producer())).add(now.state().isCommit());
        }
    }

    /** Whether each of its transactions here committed, oldest first. Null if the log shows none. */
    public @Nullable List<Boolean> commitsOf(ProducerEpoch producer) {
        return commits.get(producer);
    }

    /** Whether the producer bumps its epoch with every transaction, as in transaction version 2. */
    public boolean hasOnePerEpoch(ProducerEpoch producer) {
        return onePerEpoch.contains(producer);
    }
}
