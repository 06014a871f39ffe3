package io.brooklet.coordinator.membership;

import io.brooklet.wire.TopicPartition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sender and partitions of an offset commit, for its group to validate.
 *
 * @param epoch the member epoch or generation, or negative if the request comes from outside the group
 * @param knowsEpochs whether the request's version supports member epochs and their error codes
 */
public record CommitAttempt(
        String memberId,
        @Nullable String instanceId,
        int epoch,
        List<TopicPartition> partitions,
        boolean transactional,
        boolean knowsEpochs) {
    /** Producers before Kafka 2.5 send no member id, and rely on their transactional id alone for fencing. */
    public boolean isAnonymousTransaction() {
        return transactional && epoch < 0 && memberId.isEmpty() && instanceId == null;
    }
}
