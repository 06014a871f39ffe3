package io.brooklet.storage.log;

import io.brooklet.storage.segment.Segment;
import io.brooklet.time.Clock;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Creates a log's folder and first segment, and rolls a new segment when the active one is full or old. */
final class LogRoller {
    private final LogServices services;
    private final Path folder;
    private final LogState state;
    private final LogSyncer syncer;
    private final BooleanSupplier mayCreateFolder;
    private double jitterShare;

    LogRoller(LogServices services, Path folder, LogState state, LogSyncer syncer, BooleanSupplier mayCreateFolder) {
        this.services = services;
        this.folder = folder;
        this.state = state;
        this.syncer = syncer;
        this.mayCreateFolder = mayCreateFolder;
        jitterShare = services.random().nextDouble();
    }

    /** The segment that the batch belongs in. Needs the log's lock. */
    Segment segmentFor(RecordBatch batch, boolean startsSegment) throws IOException {
        Segment active = state.segments.active();
        if (active == null) {
            return createFolder();
        }
        boolean canHoldIt =
                new LastSegment(active.baseOffset(), active.sizeBytes()).hasRoomFor(batch, Integer.MAX_VALUE);
        return active.sizeBytes() > 0 && (startsSegment || !canHoldIt) ? roll(active) : active;
    }

    /** Starts a new segment if the active one holds something and passes the test, which runs under the log's lock. */
    void rollIf(Predicate<Segment> test) throws IOException {
        synchronized (state) {
            state.requireRunning();
            Segment active = state.segments.active();
            if (active != null && active.sizeBytes() > 0 && test.test(active)) {
                roll(active);
            }
        }
    }

    private Segment createFolder() throws IOException {
        if (!mayCreateFolder.getAsBoolean()) {
            throw new IOException("the data directory has been deleted");
        }
        services.disk().createFolder(folder);
        PartitionMetadata.write(services.disk(), folder, state.topicId);
        Segment first = Segment.create(services.files(), folder, 0, "");
        state.segments.add(first);
        return first;
    }

    /** Needs the log's lock. The age and index limits apply only once the segment has a batch. */
    boolean mustRoll(LastSegment last, RecordBatch batch, LogConfig config) {
        LogConfig.Rolling rolling = config.rolling();
        if (last.sizeBytes() > 0 && !last.hasRoomFor(batch, rolling.segmentBytes())) {
            return true;
        }
        Segment active = state.segments.active();
        return active != null
                && active.sizeBytes() > 0
                && active.baseOffset() >= last.baseOffset()
                && (isTooOld(active, batch, config) || active.isIndexFull(rolling.maxIndexBytes()));
    }

    /** As in Kafka, a segment's age is the span of its records' timestamps. */
    private boolean isTooOld(Segment active, RecordBatch batch, LogConfig config) {
        LogConfig.Rolling rolling = config.rolling();
        Clock clock = config.ageClock(services.clock());
        long nowMs = clock.wallMs();
        long batchAgeMs = batch.maxTimestampMs() >= 0
                ? nowMs - Math.max(batch.maxTimestampMs(), Math.min(nowMs, config.ageStartMs()))
                : 0;
        long spanMs = active.firstAgeMs(clock) - batchAgeMs;
        long jitterMs = (long) (jitterShare * (double) Math.min(rolling.jitterMs(), rolling.segmentMs()));
        return spanMs > rolling.segmentMs() - jitterMs;
    }

    private Segment roll(Segment full) throws IOException {
        full.cutStrayTail();
        if (state.checkpoint == null && state.segments.all().size() == 1) {
            GaplessMarkerFile.write(services.disk(), folder);
        }
        Segment next = Segment.create(services.files(), folder, full.nextOffset(), "");
        full.indexMaxTimestamp();
        full.file().forgetLastWrite();
        state.segments.add(next);
        state.totals = state.totals.afterRoll();
        state.unwrittenSnapshots.put(next.baseOffset(), state.producers.copy());
        jitterShare = services.random().nextDouble();
        syncer.checkpointSoon();
        return next;
    }
}
