package io.brooklet.coordinator.membership;

import io.brooklet.wire.TopicPartition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who wants to commit offsets, and for what.
 *
 * @param epoch the member's epoch or generation, or negative if the request comes from outside the group
 * @param knowsEpochs whether the request's version came with the newer protocols, and has their error codes
 */
public record CommitAttempt(
        String memberId,
        @Nullable String instanceId,
        int epoch,
        List<TopicPartition> partitions,
        boolean transactional,
        boolean knowsEpochs) {
    /** Producers before Kafka 2.5 name no member, and rely on their transactional id alone to fence others. */
    public boolean isAnonymousTransaction() {
        return transactional && epoch < 0 && memberId.isEmpty() && instanceId == null;
    }
}
