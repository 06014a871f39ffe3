package io.brooklet.storage.log;

import io.brooklet.storage.producer.ProducerState;
import io.brooklet.storage.producer.Producers;
import io.brooklet.storage.segment.DamageException;
import io.brooklet.storage.segment.Segment;
import io.brooklet.wire.Uuid;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a log knows in memory. Its monitor is the log's lock. */
final class LogState {
    /** Held, before the log's lock, while the folder's contents are synced, replaced or deleted. */
    final Object folderLock = new Object();

    final Uuid topicId;

    /** Empty until the first append creates the folder. */
    final Segments segments = new Segments();

    /** Segments that have files in the folder, but are not yet or no longer part of the log. */
    final Set<Segment> detached = new HashSet<>();

    final Producers producers = new Producers();

    /** The producers as each new segment found them, until a checkpoint writes them as snapshots. */
    final NavigableMap<Long, List<ProducerState>> unwrittenSnapshots = new TreeMap<>();

    long startOffset;
    Cleaning cleaning = Cleaning.NOT_BEGUN;
    LogTotals totals = LogTotals.NONE;

    /** Everything below this offset would survive a loss of power. */
    long flushedOffset;

    /** The last checkpoint written, if any. */
    @Nullable
    Checkpoint checkpoint;

    /** Why the log takes no more changes, once it has been closed or its disk has failed it. */
    @Nullable
    IOException stopped;

    /** The first damage that was found while the log was open. */
    volatile @Nullable DamageException damage;

    LogState(Uuid topicId) {
        this.topicId = topicId;
    }

    /** The checkpoint that would be true if everything were synced. */
    Checkpoint describe() {
        return new Checkpoint(topicId, startOffset, cleaning, segments.summaries(), producers.copy());
    }

    void requireRunning() throws IOException {
        if (stopped != null) {
            throw new IOException(stopped.getMessage(), stopped);
        }
    }
}
