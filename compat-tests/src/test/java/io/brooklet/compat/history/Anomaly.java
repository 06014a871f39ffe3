package io.brooklet.compat.history;

/** One broken promise, with the records that show it. */
record Anomaly(Kind kind, String evidence) {
    enum Kind {
        /** A record that was committed, or read, is not in the log at the end. */
        LOST,
        /** A record is at two offsets, or one pass returned it twice. */
        DUPLICATED,
        /** A pass went backwards, or a partition has one writer's records in another order than they were sent. */
        REORDERED,
        /** A record of a failed transaction was read. */
        ABORTED_READ,
        /** A record was read before its commit was asked for. Every cycle of reads between transactions has one. */
        PREMATURE_READ,
        /** A record was read that nobody sent to that partition. */
        UNWRITTEN_READ,
        /** The log has some of a transaction's records and not the others. */
        TORN,
        /** An offset held two records, or a record was read at another offset than was acknowledged. */
        INCONSISTENT_OFFSET,
        /** A pass went past a record that is in the log. */
        SKIPPED,
        /** The last stable offset stayed behind the log's end after every transaction had ended. */
        STUCK,
        /** Two copies of one input were committed. */
        COPIED_TWICE,
        /** The group's offset is past an input that has no copy, or not past one that has. */
        TORN_OFFSETS
    }

    @Override
    public String toString() {
        return kind + ": " + evidence;
    }
}
