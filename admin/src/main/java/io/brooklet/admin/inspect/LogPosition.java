package io.brooklet.admin.inspect;

import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.RemoteReadRetry;
import io.brooklet.storage.log.TimestampSearch;
import java.io.IOException;

/** A position given as an offset or a timestamp, which can be resolved in any partition. */
public sealed interface LogPosition {
    LogPosition EARLIEST = new Offset(0);
    LogPosition LATEST = new Offset(Long.MAX_VALUE);

    /** Always between the partition's start and its high watermark. */
    long in(Partition partition) throws IOException;

    /** This offset, or the nearest that the partition has. */
    record Offset(long offset) implements LogPosition {
        @Override
        public long in(Partition partition) {
            Partition.Offsets offsets = partition.offsets();
            return Math.min(Math.max(offset, offsets.start()), offsets.highWatermark());
        }
    }

    /** The first record that is not older than this, or the end. */
    record Time(long timestampMs) implements LogPosition {
        @Override
        public long in(Partition partition) throws IOException {
            long end = partition.offsets().highWatermark();
            return RemoteReadRetry.await(() -> {
                TimestampSearch.Found found = partition.log().byTime().firstAtOrAfter(timestampMs, end);
                return found == null ? end : found.offset();
            });
        }
    }
}
