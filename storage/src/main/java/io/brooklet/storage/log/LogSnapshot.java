package io.brooklet.storage.log;

import io.brooklet.storage.remote.RemoteCatalog;
import io.brooklet.storage.segment.BatchScanner;
import io.brooklet.storage.segment.Segment;
import io.brooklet.storage.segment.SegmentSlice;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A point-in-time view of the batches that a lagging replica is missing. They stay readable until it is closed.
 *
 * <p>If the log still has every batch after the replica's end offset, unchanged, the snapshot is that tail. Once
 * retention, tiering or compaction has passed that offset, it is the whole log, for a {@link LogSnapshotWriter}.
 */
public final class LogSnapshot implements AutoCloseable {
    /** A replica end offset that always selects the whole log. */
    public static final long NOTHING_USABLE = -1;

    private final Checkpoint outline;
    private final @Nullable RemoteCatalog catalog;
    private final boolean isWhole;
    private final List<Part> parts = new ArrayList<>();

    /** Takes a batch, which it must not keep. */
    public interface Visitor {
        void visit(RecordBatch batch, boolean startsSegment) throws IOException;
    }

    private record Part(SegmentSlice batches, boolean startsSegment) {}

    /** Needs both of the log's locks. */
    LogSnapshot(LogState state, long replicaEndOffset) throws IOException {
        state.requireRunning();
        outline = state.describe();
        catalog = state.catalog;
        long cleanedOffset =
                Math.max(state.cleaning.offset(), state.cleaning.lastSwap().endOffset());
        isWhole = replicaEndOffset < Math.max(state.segments.startOffset(), cleanedOffset);
        try {
            for (Segment segment : state.segments.all()) {
                BatchScanner first = segment.search().seek(isWhole ? 0 : replicaEndOffset);
                if (first != null) {
                    parts.add(new Part(segment.slice(first.position(), segment.sizeBytes()), first.position() == 0));
                }
            }
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /** The whole log's start offset, segments and producers. It has no segments if the log was never written to. */
    public Checkpoint outline() {
        return outline;
    }

    public @Nullable RemoteCatalog catalog() {
        return catalog;
    }

    public boolean isWhole() {
        return isWhole;
    }

    /** Verifies each batch before it is visited, so that damage does not spread. */
    public void forEachBatch(Visitor visitor) throws IOException {
        for (Part part : parts) {
            BatchScanner scanner = part.batches.scan(BatchScanner.BULK_BYTES);
            for (boolean first = true; scanner.next(); first = false) {
                visitor.visit(scanner.batch(), first && part.startsSegment);
            }
        }
    }

    @Override
    public void close() {
        parts.forEach(part -> part.batches.release());
    }
}
