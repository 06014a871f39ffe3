package io.brooklet.storage.cleaner;

import io.brooklet.storage.log.CleanerProgress;
import io.brooklet.time.Clock;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.RecordCursor;
import io.brooklet.wire.compression.Compression;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which records of each batch the cleaner retains. It must see the batches in order from the log's start. */
final class BatchFilter {
    private final OffsetMap map;
    private final long startOffset;
    private final long mappedEnd;
    private final long tombstoneRetentionMs;
    private final Clock clock;
    private final BitSet kept = new BitSet();
    /** The producers whose current transaction has a retained batch, so that its marker must be retained too. */
    private final Set<Long> awaitingMarker = new HashSet<>();

    private boolean keptTombstone;
    private long earliestHorizonMs = CleanerProgress.NO_TOMBSTONES;

    /** Records below {@code startOffset} were deleted already. Those from {@code mappedEnd} on are left for a later pass. */
    BatchFilter(OffsetMap map, long startOffset, long mappedEnd, long tombstoneRetentionMs, Clock clock) {
        this.map = map;
        this.startOffset = startOffset;
        this.mappedEnd = mappedEnd;
        this.tombstoneRetentionMs = tombstoneRetentionMs;
        this.clock = clock;
    }

    /** Whether this delete horizon has passed, so that its tombstones may be removed. */
    static boolean hasPassed(long horizonMs, long tombstoneRetentionMs, Clock clock) {
        return horizonMs != CleanerProgress.NO_TOMBSTONES
                && clock.ageMs(horizonMs - tombstoneRetentionMs) >= tombstoneRetentionMs;
    }

    /** The earliest delete horizon of the retained tombstones. */
    long earliestHorizonMs() {
        return earliestHorizonMs;
    }

    /**
     * The unchanged batch, a new one with fewer records, or null if none of it is retained.
     *
     * @param aborted whether it is part of an aborted transaction
     * @param retainEmpty whether the batch must be retained even if it is empty
     */
    @Nullable
    RecordBatch filter(RecordBatch batch, boolean aborted, boolean retainEmpty) {
        if (batch.baseOffset() >= mappedEnd || (batch.isControl() && awaitingMarker.remove(batch.producerId()))) {
            return batch;
        }
        kept.clear();
        keptTombstone = false;
        if (batch.isControl()) {
            chooseLoneMarker(batch);
        } else if (!aborted) {
            choose(batch);
        }
        RecordBatch left = whatIsKept(batch, retainEmpty);
        if (left != null && left.isTransactional() && !left.isControl()) {
            awaitingMarker.add(left.producerId());
        }
        return left;
    }

    /** A marker whose records are all gone is like a tombstone: a consumer that read them in time may still need it. */
    private void chooseLoneMarker(RecordBatch batch) {
        if (!tombstonesMayGo(batch)) {
            kept.set(0, batch.recordCount());
            keptTombstone = true;
        }
    }

    private boolean tombstonesMayGo(RecordBatch batch) {
        return batch.hasDeleteHorizon() && hasPassed(batch.baseTimestampMs(), tombstoneRetentionMs, clock);
    }

    private @Nullable RecordBatch whatIsKept(RecordBatch batch, boolean retainEmpty) {
        if (kept.isEmpty()) {
            return retainEmpty ? emptyCopyOf(batch) : null;
        }
        boolean getsHorizon = keptTombstone && !batch.hasDeleteHorizon() && batch.lastOffset() < mappedEnd;
        long horizonMs = getsHorizon ? newHorizonMs() : batch.baseTimestampMs();
        boolean hasHorizon = keptTombstone && (getsHorizon || batch.hasDeleteHorizon());
        if (hasHorizon) {
            earliestHorizonMs = Math.min(earliestHorizonMs, horizonMs);
        }
        if (kept.cardinality() == batch.recordCount() && !getsHorizon) {
            return batch;
        }
        try (var builder = BatchBuilder.replacing(batch, batch.compression().atDefaultLevel())) {
            return copyKept(batch, hasHorizon ? builder.deleteHorizon(horizonMs) : builder);
        }
    }

    private void choose(RecordBatch batch) {
        if (batch.lastOffset() < mappedEnd && map.supersedesAll(batch.baseOffset(), batch.lastOffset())) {
            return;
        }
        boolean tombstonesMayGo = tombstonesMayGo(batch);
        try (var record = RecordCursor.reading(batch)) {
            for (int index = 0; record.next(); index++) {
                if (record.offset() >= mappedEnd
                        || !(isObsolete(record) || (record.isTombstone() && tombstonesMayGo))) {
                    kept.set(index);
                    keptTombstone |= record.isTombstone();
                }
            }
        }
    }

    /** A record has no key only if it came before the topic was compacted. Kafka drops it too. */
    private boolean isObsolete(RecordCursor record) {
        return record.offset() < startOffset || !record.hasKey() || map.supersedes(record);
    }

    private RecordBatch copyKept(RecordBatch batch, BatchBuilder builder) {
        try (var record = RecordCursor.reading(batch)) {
            for (int index = 0; record.next(); index++) {
                if (kept.get(index)) {
                    builder.add(record.offset(), record);
                }
            }
        }
        return builder.build();
    }

    private static RecordBatch emptyCopyOf(RecordBatch batch) {
        RecordBatch shell =
                BatchBuilder.replacing(batch, Compression.NONE.atDefaultLevel()).build();
        shell.stamp(batch.timestampType(), batch.maxTimestampMs());
        return shell;
    }

    /** Half the range leaves room for the records' timestamps to be stored as distances from it. */
    private long newHorizonMs() {
        return clock.wallMs() + Math.min(tombstoneRetentionMs, Long.MAX_VALUE / 2);
    }
}
