package io.brooklet.broker.partition;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.storage.log.LogRead;
import io.brooklet.storage.remote.NotLoadedException;
import io.brooklet.storage.segment.BatchScanner;
import io.brooklet.storage.segment.SegmentSlice;
import io.brooklet.time.SharedThreadPool;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * About a megabyte of a partition's data batches, copied to the heap.
 *
 * @param batches of which the first may begin before the offset that was asked for
 * @param nextOffset where the next page begins
 */
public record BatchPage(Partition.Offsets offsets, List<RecordBatch> batches, long nextOffset) {
    private static final int MAX_BYTES = 1 << 20;

    /** The batches that hold offsets from {@code offset} up to {@code endOffset}. */
    public record Query(TopicIdPartition id, long offset, long endOffset, boolean committedOnly) {
        /** Asks for no batches. */
        public static Query ofOffsets(TopicIdPartition id) {
            return new Query(id, 0, 0, false);
        }
    }

    /** Reads on the caller's thread, unless it must wait for the remote tier. */
    public static CompletableFuture<Result<BatchPage>> read(Partition partition, Query query) {
        try {
            return completedFuture(Result.ok(readNow(partition, query)));
        } catch (NotLoadedException pending) {
            return RemoteReadRetry.later(
                            () -> Result.ok(readNow(partition, query)),
                            task -> SharedThreadPool.start("brooklet-page-reader", task))
                    .exceptionallyCompose(fault -> fault instanceof IOException
                            ? completedFuture(Result.failed(partition.diskFailed(fault)))
                            : CompletableFuture.failedFuture(fault));
        } catch (IOException e) {
            return completedFuture(Result.failed(partition.diskFailed(e)));
        }
    }

    private static BatchPage readNow(Partition partition, Query query) throws IOException {
        Partition.Offsets offsets = partition.offsets();
        long readableOffset = query.committedOnly ? offsets.lastStable() : offsets.highWatermark();
        long endOffset = Math.min(query.endOffset, readableOffset);
        long offset = Math.max(query.offset, offsets.start());
        if (offset >= endOffset) {
            return new BatchPage(offsets, List.of(), offset);
        }
        LogRead read = query.committedOnly
                ? partition.log().readCommitted(offset, readableOffset, MAX_BYTES, true)
                : partition.log().read(offset, readableOffset, MAX_BYTES, true);
        try (SegmentSlice slice = read.batches()) {
            if (slice == null) {
                return new BatchPage(offsets, List.of(), endOffset);
            }
            var batches = new ArrayList<RecordBatch>();
            BatchScanner scanner = slice.scan(BatchScanner.LOOKUP_BYTES);
            while (offset < endOffset && scanner.next()) {
                RecordBatch batch = scanner.batch();
                offset = batch.nextOffset();
                boolean isHidden = batch.isControl()
                        || (query.committedOnly && read.aborted().stream().anyMatch(each -> each.covers(batch)));
                if (!isHidden) {
                    batches.add(new RecordBatch(ByteBuffer.allocate(batch.sizeBytes())
                            .put(batch.bytes().duplicate())
                            .flip()));
                }
            }
            return new BatchPage(offsets, batches, offset);
        }
    }
}
