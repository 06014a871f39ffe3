package io.brooklet.server.replication;

import io.brooklet.wire.batch.RecordBatch;

/** A change to a partition's log, complete enough that applying it needs no decision. */
public sealed interface LogCommand {

    /** A batch that has its offsets and leader epoch. Its buffer is valid until the command's future completes. */
    record Append(RecordBatch batch, long timeMs) implements LogCommand {}

    /** Deletes the records below an offset, for retention or for DeleteRecords. */
    record MoveStart(long offset) implements LogCommand {}
}
