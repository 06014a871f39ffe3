package io.brooklet.admin.inspect;

import io.brooklet.broker.partition.Partition;
import io.brooklet.storage.log.LogRead;
import io.brooklet.storage.segment.BatchScanner;
import io.brooklet.storage.segment.SegmentSlice;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Looks up single batches of a partition by offset, without reading their records. */
final class BatchHeaders {
    private final Partition partition;
    private final long endOffset;
    private final TransactionOutcomes outcomes;

    /** {@code transaction} is as in {@link FoundRecord}. */
    record Found(RecordBatch header, @Nullable String transaction) {}

    BatchHeaders(Partition partition) {
        this.partition = partition;
        endOffset = partition.offsets().highWatermark();
        outcomes = TransactionOutcomes.before(partition.log());
    }

    /** The batch that holds the offset or, in a gap, the next. Null if there is none. */
    @Nullable
    Found at(long offset) throws IOException {
        LogRead read = partition.readBlocking(Math.max(offset, partition.log().startOffset()), endOffset, 1);
        try (SegmentSlice slice = read.batches()) {
            BatchScanner scanner = slice == null ? null : slice.scan(RecordBatch.HEADER_BYTES);
            if (scanner == null || !scanner.next()) {
                return null;
            }
            RecordBatch header = scanner.header().copyHeader();
            return new Found(header, outcomes.of(header, read));
        }
    }
}
