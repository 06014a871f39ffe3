package io.brooklet.admin.inspect;

import io.brooklet.broker.partition.Partition;
import io.brooklet.wire.Uuid;

/** A partition's offsets, and the size of its local segments on the leader. */
public record LogSummary(Uuid topicId, Partition.Offsets offsets, long sizeBytes) {
    public static LogSummary of(Partition partition) {
        return new LogSummary(
                partition.topicId(), partition.offsets(), partition.log().sizeBytes());
    }
}
