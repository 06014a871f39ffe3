package io.brooklet.admin.operation;

import io.brooklet.wire.batch.LogRecord;

/**
 * A record and its partition.
 *
 * @param partition {@link #ANY_PARTITION} for one to write wherever its key belongs
 * @param record one to write has any offset, and a negative timestamp if it is to get the present time
 */
public record PartitionedRecord(int partition, LogRecord record) {
    public static final int ANY_PARTITION = -1;
}
