package io.brooklet.server.api.records;

import io.brooklet.server.partition.Partition;

/** How much of a partition a consumer may see. */
enum Isolation {
    READ_UNCOMMITTED,
    READ_COMMITTED;

    static Isolation of(byte level) {
        return level == 1 ? READ_COMMITTED : READ_UNCOMMITTED;
    }

    long endOffset(Partition.Offsets offsets) {
        return this == READ_COMMITTED ? offsets.lastStable() : offsets.highWatermark();
    }
}
