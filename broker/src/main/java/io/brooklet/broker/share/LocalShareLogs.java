package io.brooklet.broker.share;

import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.coordinator.sharepartition.ShareLogs;
import io.brooklet.coordinator.sharepartition.ShareLogs.Batch;
import io.brooklet.coordinator.sharepartition.ShareLogs.BatchRange;
import io.brooklet.coordinator.sharepartition.ShareLogs.DeadLetters;
import io.brooklet.storage.log.LogRead;
import io.brooklet.storage.log.TimestampSearch;
import io.brooklet.storage.remote.NotLoadedException;
import io.brooklet.storage.segment.AbortedTransaction;
import io.brooklet.storage.segment.BatchScanner;
import io.brooklet.storage.segment.SegmentSlice;
import io.brooklet.time.Clock;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Gives the share coordinator access to this node's replicas. It reads only batch headers. */
public record LocalShareLogs(Partitions partitions, DeadLetterWriter deadLetters, Clock clock) implements ShareLogs {
    private static final long NO_OFFSET = -1;

    private interface Lookup<T> {
        T in(Partition partition) throws IOException;
    }

    @Override
    public Result<BatchRange> read(
            TopicIdPartition id, long offset, long untilOffset, int maxBytes, boolean committedOnly) {
        return inspect(id, partition -> {
            Partition.Offsets offsets = partition.offsets();
            long from = Math.max(offset, offsets.start());
            LogRead read;
            try {
                read = committedOnly
                        ? partition.log().readCommitted(from, offsets.lastStable(), maxBytes, true)
                        : partition.log().read(from, offsets.highWatermark(), maxBytes, true);
            } catch (NotLoadedException pending) {
                pending.thenRun(partition.highWatermark()::wake);
                read = LogRead.NOTHING;
            }
            try (SegmentSlice slice = read.batches()) {
                return slice == null
                        ? new BatchRange(offsets.start(), List.of(), 0)
                        : new BatchRange(
                                offsets.start(),
                                list(slice, untilOffset, read.aborted()),
                                read.hasMore() ? Integer.MAX_VALUE : slice.sizeBytes());
            }
        });
    }

    @Override
    public Result<Long> offsetOfAge(TopicIdPartition id, long ageMs) {
        Result<Long> lookup = inspect(id, partition -> {
            Partition.Offsets offsets = partition.offsets();
            if (ageMs == 0 || ageMs > clock.wallMs()) {
                return ageMs == 0 ? offsets.highWatermark() : offsets.start();
            }
            TimestampSearch.Found found =
                    partition.log().byTime().firstAtOrAfter(clock.wallMs() - ageMs, offsets.highWatermark());
            return found == null ? NO_OFFSET : found.offset();
        });
        return lookup.flatMap(
                offset -> offset != NO_OFFSET
                        ? lookup
                        : Result.failed(
                                ErrorCode.OFFSET_NOT_AVAILABLE,
                                "No record is as recent as the group's share.auto.offset.reset asks. Produce one, or change the setting."));
    }

    @Override
    public CompletableFuture<Boolean> writeDeadLetters(
            String groupId, TopicIdPartition source, List<DeadLetters> letters) {
        return deadLetters.write(groupId, source, letters);
    }

    private <T> Result<T> inspect(TopicIdPartition id, Lookup<T> lookup) {
        return partitions.replica(id).flatMap(partition -> {
            try {
                return Result.ok(lookup.in(partition));
            } catch (IOException e) {
                return Result.failed(partition.diskFailed(e));
            }
        });
    }

    private static List<Batch> list(SegmentSlice slice, long untilOffset, List<AbortedTransaction> aborted)
            throws IOException {
        var batches = new ArrayList<Batch>();
        BatchScanner scanner = slice.scan(BatchScanner.LOOKUP_BYTES);
        for (long next = -1; next < untilOffset && scanner.next(); ) {
            RecordBatch header = scanner.header();
            boolean hidden = header.recordCount() == 0
                    || (!header.isControl() && aborted.stream().anyMatch(each -> each.covers(header)));
            batches.add(new Batch(header.baseOffset(), header.lastOffset(), header.sizeBytes(), hidden));
            next = header.nextOffset();
        }
        return batches;
    }
}
