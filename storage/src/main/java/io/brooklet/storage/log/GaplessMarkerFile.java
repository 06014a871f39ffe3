package io.brooklet.storage.log;

import io.brooklet.storage.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;

/**
 * An empty file that tells recovery, until the first checkpoint does, that Brooklet wrote these segments one after
 * another. Without it, writes lost from the end of one segment would pass for a gap that Kafka's cleaner had left.
 */
final class GaplessMarkerFile {
    static final String FILE_NAME = "brooklet.gapless";

    private GaplessMarkerFile() {}

    /** The only sync on the append path: of a folder, once, and only for a log that rolls before its first checkpoint. */
    static void write(Disk disk, Path folder) throws IOException {
        disk.create(folder.resolve(FILE_NAME)).close();
        disk.syncFolder(folder);
    }

    static void delete(Disk disk, Path folder) throws IOException {
        disk.delete(folder.resolve(FILE_NAME));
    }
}
