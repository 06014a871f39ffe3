package io.brooklet.compat.history;

import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/**
 * What the clients did and saw. Ticks come from one counter, so they order events across threads.
 *
 * @param passes what was read while the transactions ran
 * @param logs each partition once they had all ended
 * @param groupOffsets what the copiers' group had committed by then
 */
record History(
        List<Transaction> transactions, List<Pass> passes, List<Log> logs, Map<TopicPartition, Long> groupOffsets) {
    /** Stands for an offset, a source or a tick that there is none of. */
    static final long NONE = -1;

    enum Outcome {
        /** The commit returned. */
        OK,
        /** No commit was asked for in time, or an abort returned. */
        FAILED,
        /** A commit was asked for, and nothing says how it ended. */
        UNKNOWN
    }

    /** The commit tick was taken just before the commit was asked for. */
    record Transaction(String writer, Outcome outcome, long commitTick, List<Write> writes) {}

    /**
     * One record as it was sent. Each writer's values rise.
     *
     * @param offset where the broker said that it stored the record
     * @param source the value that this is a copy of
     */
    record Write(TopicPartition partition, long value, long offset, long source) {}

    /** One record as a read_committed consumer returned it. The tick was taken just afterwards. */
    record Read(long offset, long value, long tick) {}

    /** What one consumer read of one partition from an offset on, with no seek and no rebalance in between. */
    record Pass(String reader, TopicPartition partition, long from, List<Read> reads) {}

    /** All that a new consumer found below the last stable offset. */
    record Log(TopicPartition partition, List<Read> reads, long lastStableOffset, long endOffset) {
        Pass asPass() {
            return new Pass("the last reader", partition, 0, reads);
        }
    }
}
