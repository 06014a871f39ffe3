package io.brooklet.broker.api.records;

import io.brooklet.broker.partition.Partition;

/** The isolation level of a Fetch or ListOffsets, which decides the last offset that a consumer may see. */
enum IsolationLevel {
    READ_UNCOMMITTED,
    READ_COMMITTED;

    static IsolationLevel of(byte level) {
        return level == 1 ? READ_COMMITTED : READ_UNCOMMITTED;
    }

    long endOffset(Partition.Offsets offsets) {
        return this == READ_COMMITTED ? offsets.lastStable() : offsets.highWatermark();
    }
}
