package io.brooklet.harness.finding;

import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.storage.segment.AbortedTransaction;
import io.brooklet.storage.segment.BatchScanner;
import io.brooklet.storage.segment.SegmentSlice;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks for aborted records among the offsets that a client has fetched from a partition with {@code read_uncommitted}. */
record AbortedReadCheck(
        String clientId, @Nullable String groupId, TopicIdPartition id, List<OffsetRanges.Range> fetched)
        implements LogCheck {
    static List<LogCheck> allOf(Readings readings) {
        var checks = new ArrayList<LogCheck>();
        readings.all()
                .forEach((id, byClient) -> byClient.forEach((clientId, reading) -> checks.add(new AbortedReadCheck(
                        clientId, readings.onlyGroupOf(clientId), id, reading.deliveredUncommitted.ranges()))));
        return checks;
    }

    @Override
    public void run(Partitions partitions, FindingTally tally) throws IOException {
        if (!(partitions.replica(id) instanceof Result.Ok<Partition> found)) {
            return;
        }
        Partition partition = found.value();
        for (OffsetRanges.Range range : fetched) {
            long start = Math.max(range.start(), partition.offsets().start());
            List<AbortedTransaction> aborted = partition.log().rewriter().abortedBetween(start, range.end()).stream()
                    .filter(transaction ->
                            transaction.firstOffset() >= start && transaction.firstOffset() < range.end())
                    .toList();
            if (!aborted.isEmpty() && isStillInLog(partition, aborted.get(0))) {
                AbortedTransaction first = aborted.get(0);
                String evidence = "It was given offset " + first.firstOffset()
                        + ", whose transaction was aborted at offset " + first.lastOffset() + ".";
                tally.add(
                        true,
                        Finding.of(FindingKind.ABORTED_READ, clientId, evidence)
                                .inGroup(groupId)
                                .at(partition.id(), first.firstOffset(), first.lastOffset())
                                .withCount(aborted.size()));
            }
        }
    }

    /** Otherwise the cleaner may have removed its records before they were fetched. */
    private static boolean isStillInLog(Partition partition, AbortedTransaction transaction) throws IOException {
        try (SegmentSlice slice = partition
                .readBlocking(transaction.firstOffset(), transaction.lastOffset(), 0)
                .batches()) {
            BatchScanner scanner = slice == null ? null : slice.scan(RecordBatch.HEADER_BYTES);
            return scanner != null
                    && scanner.next()
                    && scanner.header().baseOffset() == transaction.firstOffset()
                    && scanner.header().recordCount() > 0;
        }
    }
}
