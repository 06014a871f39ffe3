package io.brooklet.coordinator.transaction;

import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.TopicPartition;
import java.util.List;

/** A request to have partitions be part of a producer's transaction. */
public record AddPartitionsToTxn(
        String transactionalId, ProducerEpoch producer, List<TopicPartition> partitions, Kind kind) {
    /** Who asks, and for what. */
    public enum Kind {
        /** A producer of the original protocol adds them before it writes. */
        ADD,
        /** A partition's leader checks that such a producer has done so. */
        VERIFY,
        /** In version 2, a partition's leader adds it at the first write. */
        ADD_ON_WRITE
    }
}
