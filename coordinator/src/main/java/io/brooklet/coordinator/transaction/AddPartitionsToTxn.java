package io.brooklet.coordinator.transaction;

import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.TopicPartition;
import java.util.List;

/** A request to add partitions to a producer's transaction, or to verify that they were added. */
public record AddPartitionsToTxn(
        String transactionalId, ProducerEpoch producer, List<TopicPartition> partitions, Kind kind) {
    public enum Kind {
        /** A producer of transaction version 1 adds the partitions before it writes. */
        ADD,
        /** A partition leader verifies that such a producer has added the partition. */
        VERIFY,
        /** In transaction version 2, a partition leader adds the partition at the first write. */
        ADD_ON_WRITE
    }
}
