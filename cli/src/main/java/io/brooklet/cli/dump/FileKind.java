package io.brooklet.cli.dump;

import io.brooklet.storage.log.Checkpoint;
import io.brooklet.storage.segment.SegmentFile;
import org.jspecify.annotations.Nullable;

/** The files that can be dumped, told apart by their names. */
enum FileKind {
    SEGMENT,
    OFFSET_INDEX,
    TIME_INDEX,
    TRANSACTION_INDEX,
    SNAPSHOT,
    CHECKPOINT;

    /** An index needs its whole name, because its entries count from the offset in it. The others may be renamed copies. */
    static @Nullable FileKind of(String name) {
        if (name.endsWith(".log") || name.endsWith(".torn")) {
            return SEGMENT;
        }
        if (SegmentFile.OFFSET_INDEX.offsetOf(name).isPresent()) {
            return OFFSET_INDEX;
        }
        if (SegmentFile.TIME_INDEX.offsetOf(name).isPresent()) {
            return TIME_INDEX;
        }
        if (SegmentFile.TRANSACTION_INDEX.offsetOf(name).isPresent()) {
            return TRANSACTION_INDEX;
        }
        if (name.endsWith(".snapshot")) {
            return SNAPSHOT;
        }
        return name.equals(Checkpoint.FILE_NAME) ? CHECKPOINT : null;
    }
}
