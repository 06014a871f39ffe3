package io.brooklet.storage.cleaner;

import io.brooklet.storage.log.Cleaning;
import io.brooklet.time.Clock;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.RecordCursor;
import io.brooklet.wire.compression.Compression;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Decides, in one pass, what is left of each batch. */
final class BatchFilter {
    private final OffsetMap map;
    private final long startOffset;
    private final long mappedEnd;
    private final long tombstoneRetentionMs;
    private final Clock clock;
    private final BitSet kept = new BitSet();
    private boolean keptTombstone;
    private long earliestHorizonMs = Cleaning.NO_TOMBSTONES;

    /** Records below {@code startOffset} were deleted already. Those from {@code mappedEnd} on are left for a later pass. */
    BatchFilter(OffsetMap map, long startOffset, long mappedEnd, long tombstoneRetentionMs, Clock clock) {
        this.map = map;
        this.startOffset = startOffset;
        this.mappedEnd = mappedEnd;
        this.tombstoneRetentionMs = tombstoneRetentionMs;
        this.clock = clock;
    }

    /** Whether tombstones that were given this horizon have had their time. */
    static boolean hasPassed(long horizonMs, long tombstoneRetentionMs, Clock clock) {
        return horizonMs != Cleaning.NO_TOMBSTONES
                && clock.ageMs(horizonMs - tombstoneRetentionMs) >= tombstoneRetentionMs;
    }

    /** When the first of the tombstones that were kept may go. */
    long earliestHorizonMs() {
        return earliestHorizonMs;
    }

    /**
     * The batch as it was, a new one with fewer records, or null if nothing of it is needed.
     *
     * @param needsShell whether the header must stay even with no records
     */
    @Nullable
    RecordBatch filter(RecordBatch batch, boolean needsShell) {
        if (batch.baseOffset() >= mappedEnd || batch.isControl()) {
            return batch;
        }
        choose(batch);
        if (kept.isEmpty()) {
            return needsShell ? shellOf(batch) : null;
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
        kept.clear();
        keptTombstone = false;
        if (batch.lastOffset() < mappedEnd && map.supersedesAll(batch.baseOffset(), batch.lastOffset())) {
            return;
        }
        boolean tombstonesMayGo =
                batch.hasDeleteHorizon() && hasPassed(batch.baseTimestampMs(), tombstoneRetentionMs, clock);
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

    private static RecordBatch shellOf(RecordBatch batch) {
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
