package io.brooklet.storage.log;

import io.brooklet.storage.segment.Segment;
import io.brooklet.time.Clock;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Predicate;

/** Starts a log's segments: the first with its folder, and each later one when the active one is full or old. */
final class LogRoller {
    private final LogServices services;
    private final Path folder;
    private final LogState state;
    private final LogSyncer syncer;
    private double jitterShare;

    LogRoller(LogServices services, Path folder, LogState state, LogSyncer syncer) {
        this.services = services;
        this.folder = folder;
        this.state = state;
        this.syncer = syncer;
        jitterShare = services.random().nextDouble();
    }

    /** The segment that the batch belongs in. Needs the log's lock. */
    Segment segmentFor(RecordBatch batch, LogConfig.Rolling rolling) throws IOException {
        Segment active = state.segments.active();
        if (active == null) {
            return createFolder();
        }
        return mustRoll(active, batch, rolling) ? roll(active) : active;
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
        services.disk().createFolder(folder);
        PartitionMetadata.write(services.disk(), folder, state.topicId);
        Segment first = Segment.create(services.files(), folder, 0, "");
        state.segments.add(first);
        return first;
    }

    /** As in Kafka, a segment's age is the span of its records' timestamps. */
    private boolean mustRoll(Segment active, RecordBatch batch, LogConfig.Rolling rolling) {
        if (active.sizeBytes() == 0) {
            return false;
        }
        Clock clock = services.clock();
        long batchAgeMs = batch.maxTimestampMs() >= 0 ? clock.wallMs() - batch.maxTimestampMs() : 0;
        long spanMs = active.firstAgeMs(clock) - batchAgeMs;
        long jitterMs = (long) (jitterShare * (double) Math.min(rolling.jitterMs(), rolling.segmentMs()));
        return active.sizeBytes() > rolling.segmentBytes() - batch.sizeBytes()
                || spanMs > rolling.segmentMs() - jitterMs
                || active.isIndexFull(rolling.maxIndexBytes())
                || batch.lastOffset() - active.baseOffset() > Integer.MAX_VALUE;
    }

    private Segment roll(Segment full) throws IOException {
        full.cutStrayTail();
        if (state.checkpoint == null && state.segments.all().size() == 1) {
            GaplessMark.write(services.disk(), folder);
        }
        Segment next = Segment.create(services.files(), folder, full.nextOffset(), "");
        full.indexMaxTimestamp();
        state.segments.add(next);
        state.totals = state.totals.afterRoll();
        state.unwrittenSnapshots.put(next.baseOffset(), state.producers.copy());
        jitterShare = services.random().nextDouble();
        syncer.checkpointSoon();
        return next;
    }
}
