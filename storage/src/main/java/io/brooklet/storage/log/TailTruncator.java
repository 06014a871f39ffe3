package io.brooklet.storage.log;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.DiskFile;
import io.brooklet.storage.disk.OpenFiles;
import io.brooklet.storage.disk.SharedFile;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.segment.DamageException;
import io.brooklet.storage.segment.Segment;
import io.brooklet.storage.segment.SegmentFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.NavigableSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Truncates a log after its last valid batch during recovery. A crash leaves only unsynced writes there, but a disk
 * fault looks the same, so the bytes are kept in {@code .torn} files for an operator to inspect or delete.
 */
record TailTruncator(OpenFiles files, Path folder) {
    private static final Logger LOG = LoggerFactory.getLogger(TailTruncator.class);

    /** Truncates a segment after its last valid batch. */
    void cut(Segment segment, DamageException damage) throws IOException {
        SharedFile file = segment.file();
        long end = files.disk().sizeBytes(file.path());
        String kept;
        try {
            kept = "They are kept in "
                    + copyAside(file, segment.sizeBytes(), end).getFileName();
        } catch (IOException e) {
            kept = "They could not be kept (" + e.getMessage() + ")";
        }
        file.truncate(segment.sizeBytes());
        file.sync();
        LOG.warn(
                "Cut {} bytes that were not known to be synced from {} at position {}, where {}. {}. The next offset is {}.",
                end - segment.sizeBytes(),
                file.path(),
                segment.sizeBytes(),
                damage.problem(),
                kept,
                segment.nextOffset());
    }

    /** Takes whole segments out of the log. It is durable at once, since new segments will reuse their offsets. */
    void setAside(NavigableSet<Long> baseOffsets, String reason) throws IOException {
        Disk disk = files.disk();
        for (long baseOffset : baseOffsets.descendingSet()) {
            Path file = SegmentFile.LOG.in(folder, baseOffset);
            Path aside = unusedName(file);
            disk.delete(SegmentFile.OFFSET_INDEX.in(folder, baseOffset));
            disk.delete(SegmentFile.TIME_INDEX.in(folder, baseOffset));
            disk.delete(SegmentFile.TRANSACTION_INDEX.in(folder, baseOffset));
            disk.rename(file, aside);
            LOG.warn("Moved {}, which was not known to be synced, to {}: {}.", file, aside.getFileName(), reason);
        }
        if (!baseOffsets.isEmpty()) {
            disk.syncFolder(folder);
        }
    }

    private Path copyAside(SharedFile file, long start, long end) throws IOException {
        Path aside = unusedName(file.path());
        try (DiskFile copy = files.disk().create(aside)) {
            WholeFiles.copy(file, start, end, copy, 0);
        }
        return aside;
    }

    private Path unusedName(Path file) {
        return WholeFiles.unusedName(files.disk(), file, ".torn");
    }
}
