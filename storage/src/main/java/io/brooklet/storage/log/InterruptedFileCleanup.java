package io.brooklet.storage.log;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.segment.SegmentFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Cleans up a partition's folder after a crash: finishes a segment swap, and deletes leftover and orphaned files. */
public final class InterruptedFileCleanup {
    static final String DELETED_SUFFIX = ".deleted";

    private InterruptedFileCleanup() {}

    /** Returns the names that are in the folder afterwards. */
    public static List<String> clear(Disk disk, Path folder, @Nullable Checkpoint checkpoint) throws IOException {
        List<String> names = disk.list(folder);
        CleanerProgress.Swap swap = (checkpoint == null ? CleanerProgress.NOT_BEGUN : checkpoint.cleaning()).lastSwap();
        List<String> leftovers = names.stream()
                .filter(name -> name.endsWith(swap.suffix()) || isObsolete(name, names, swap))
                .toList();
        if (leftovers.isEmpty()) {
            return names;
        }
        // The last run may have died before syncing the checkpoint that these changes depend on.
        disk.syncFolder(folder);
        for (String name : leftovers) {
            if (name.endsWith(swap.suffix())) {
                disk.rename(
                        folder.resolve(name),
                        folder.resolve(
                                name.substring(0, name.length() - swap.suffix().length())));
            } else {
                disk.delete(folder.resolve(name));
            }
        }
        disk.syncFolder(folder);
        return disk.list(folder);
    }

    /** Whether the folder holds a committed swap that has not been carried out in full. */
    public static boolean hasUnfinishedSwap(List<String> names, Checkpoint checkpoint) {
        CleanerProgress.Swap swap = checkpoint.cleaning().lastSwap();
        return names.stream().anyMatch(name -> name.endsWith(swap.suffix()))
                || SegmentFile.LOG.offsetsAmong(names).stream().anyMatch(base -> wasMerged(base, swap));
    }

    private static boolean isObsolete(String name, List<String> sortedNames, CleanerProgress.Swap swap) {
        if (name.endsWith(DELETED_SUFFIX)
                || name.endsWith(CleanerProgress.Swap.SUFFIX)
                || name.endsWith(WholeFiles.TEMPORARY_SUFFIX)) {
            return true;
        }
        for (SegmentFile kind : SegmentFile.OF_A_SEGMENT) {
            OptionalLong base = kind.offsetOf(name);
            if (base.isPresent()) {
                boolean orphan = Collections.binarySearch(sortedNames, SegmentFile.LOG.name(base.getAsLong())) < 0;
                return wasMerged(base.getAsLong(), swap) || (orphan && !swap.covers(base.getAsLong()));
            }
        }
        return false;
    }

    private static boolean wasMerged(long baseOffset, CleanerProgress.Swap swap) {
        return swap.covers(baseOffset) && baseOffset != swap.baseOffset();
    }
}
