package io.brooklet.storage.verify;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.segment.OffsetIndex;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.storage.segment.SegmentSummary;
import io.brooklet.storage.segment.TimeIndex;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks a segment's indexes against its batches. An index may lack entries, but each that it has must be correct. */
final class IndexCheck {
    private final long baseOffset;
    private final Path offsetFile;
    private final Path timeFile;
    private final ByteBuffer offsets;
    private final ByteBuffer times;
    private final @Nullable Path alteredAborts;
    private long maxTimestampMs = RecordBatch.NO_TIMESTAMP;

    /** Only the entries that the checkpoint covers are checked. Recovery rebuilds the rest, and a missing index. */
    IndexCheck(Disk disk, Path folder, SegmentSummary synced) throws IOException {
        baseOffset = synced.baseOffset();
        offsetFile = SegmentFile.OFFSET_INDEX.in(folder, baseOffset);
        timeFile = SegmentFile.TIME_INDEX.in(folder, baseOffset);
        offsets = read(disk, offsetFile, synced.offsetIndexEntries() * OffsetIndex.ENTRY_BYTES);
        times = read(disk, timeFile, synced.timeIndexEntries() * TimeIndex.ENTRY_BYTES);
        Path aborts = SegmentFile.TRANSACTION_INDEX.in(folder, baseOffset);
        alteredAborts = disk.exists(aborts) && !synced.aborts().describes(disk, aborts) ? aborts : null;
    }

    /** An entry that matches no batch is never consumed, and is reported at the end. */
    void visit(RecordBatch header, int position) {
        maxTimestampMs = Math.max(maxTimestampMs, header.maxTimestampMs());
        if (offsets.hasRemaining()
                && OffsetIndex.Entry.decode(baseOffset, offsets.slice())
                        .equals(new OffsetIndex.Entry(header.lastOffset(), position))) {
            offsets.position(offsets.position() + OffsetIndex.ENTRY_BYTES);
        }
        if (times.hasRemaining()
                && TimeIndex.Entry.decode(baseOffset, times.slice())
                        .equals(new TimeIndex.Entry(maxTimestampMs, header.lastOffset()))) {
            times.position(times.position() + TimeIndex.ENTRY_BYTES);
        }
    }

    void report(List<Problem> problems) {
        report(offsetFile, offsets, problems);
        report(timeFile, times, problems);
        if (alteredAborts != null) {
            problems.add(new Problem(alteredAborts, "it does not match the checksum in the checkpoint"));
        }
    }

    private static void report(Path file, ByteBuffer entries, List<Problem> problems) {
        if (entries.hasRemaining()) {
            problems.add(new Problem(
                    file, "the entry at position " + entries.position() + " does not agree with the segment"));
        }
    }

    private static ByteBuffer read(Disk disk, Path file, int syncedBytes) throws IOException {
        boolean whole = disk.exists(file) && disk.sizeBytes(file) >= syncedBytes;
        return whole ? WholeFiles.read(disk, file).limit(syncedBytes) : ByteBuffer.allocate(0);
    }
}
