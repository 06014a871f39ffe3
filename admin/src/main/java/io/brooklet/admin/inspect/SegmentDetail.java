package io.brooklet.admin.inspect;

import io.brooklet.storage.log.LogInspector;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TransactionMarker;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Some batches of a segment, and the index entries that point to them.
 *
 * @param nextOffset where the following batches begin, or null after the last
 */
public record SegmentDetail(
        List<Batch> batches,
        List<OffsetEntry> offsetIndex,
        List<TimeEntry> timeIndex,
        @Nullable Long nextOffset) {
    /** The three fields of the producer are null if it was not idempotent. A marker is commit or abort. */
    public record Batch(
            int position,
            long baseOffset,
            long lastOffset,
            int records,
            int sizeBytes,
            String compression,
            long maxTimestamp,
            int leaderEpoch,
            @Nullable Long producerId,
            @Nullable Short producerEpoch,
            @Nullable Integer baseSequence,
            boolean transactional,
            @Nullable String marker) {}

    public record OffsetEntry(long offset, int position) {}

    public record TimeEntry(long timestamp, long offset) {}

    public static SegmentDetail of(LogInspector.Page page) {
        List<Batch> batches =
                page.batches().stream().map(SegmentDetail::describe).toList();
        return new SegmentDetail(
                batches,
                page.offsetIndex().stream()
                        .map(entry -> new OffsetEntry(entry.lastOffset(), entry.position()))
                        .toList(),
                page.timeIndex().stream()
                        .map(entry -> new TimeEntry(entry.timestampMs(), entry.lastOffset()))
                        .toList(),
                page.hasMore() ? batches.get(batches.size() - 1).lastOffset + 1 : null);
    }

    private static Batch describe(LogInspector.Batch stored) {
        RecordBatch batch = stored.header();
        TransactionMarker marker = stored.marker();
        return new Batch(
                stored.position(),
                batch.baseOffset(),
                batch.lastOffset(),
                batch.recordCount(),
                batch.sizeBytes(),
                batch.compression().name().toLowerCase(Locale.ROOT),
                batch.maxTimestampMs(),
                batch.leaderEpoch(),
                batch.hasProducer() ? batch.producerId() : null,
                batch.hasProducer() ? batch.producerEpoch() : null,
                batch.baseSequence() >= 0 ? batch.baseSequence() : null,
                batch.isTransactional(),
                marker == null ? null : marker.commit() ? "commit" : "abort");
    }
}
