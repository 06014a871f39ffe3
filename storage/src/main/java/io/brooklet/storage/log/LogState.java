package io.brooklet.storage.log;

import io.brooklet.storage.producer.ProducerState;
import io.brooklet.storage.producer.Producers;
import io.brooklet.storage.segment.Segment;
import java.io.IOException;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a log knows in memory. Its monitor is the log's lock. */
final class LogState {
    /** Empty until the first append creates the folder. */
    final Segments segments = new Segments();

    final Producers producers = new Producers();

    /** The producers as each new segment found them, until a checkpoint writes them as snapshots. */
    final NavigableMap<Long, List<ProducerState>> unwrittenSnapshots = new TreeMap<>();

    long startOffset;
    long cleanedOffset;

    /** Everything below this offset would survive a loss of power. */
    long flushedOffset;

    /** The last checkpoint written, if any. */
    @Nullable
    Checkpoint checkpoint;

    /** Why the log takes no more writes, once it has been closed or its disk has failed a sync. */
    @Nullable
    IOException stopped;

    /** The checkpoint that would be true if everything were synced. */
    Checkpoint describe() {
        return new Checkpoint(
                startOffset,
                cleanedOffset,
                segments.all().stream().map(Segment::summary).toList(),
                producers.copy());
    }

    void requireRunning() throws IOException {
        if (stopped != null) {
            throw new IOException(stopped.getMessage(), stopped);
        }
    }
}
