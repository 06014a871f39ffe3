package io.brooklet.storage.disk;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** Finds out whether a folder has room by writing to it, since the free space that a volume reports ignores quotas. */
public final class WriteProbe {
    private static final String FILE_NAME = "write-probe" + WholeFiles.TEMPORARY_SUFFIX;
    private static final int MAX_BYTES = 1 << 20;

    private WriteProbe() {}

    /** Probes take turns, because they share a file name. */
    public static synchronized boolean succeeds(Disk disk, Path folder, int sizeBytes) {
        Path file = folder.resolve(FILE_NAME);
        try {
            try {
                WholeFiles.write(disk, file, ByteBuffer.allocate(Math.min(sizeBytes, MAX_BYTES)));
            } finally {
                disk.delete(file);
            }
            return true;
        } catch (IOException refused) {
            return false;
        }
    }
}
