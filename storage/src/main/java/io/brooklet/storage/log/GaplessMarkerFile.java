package io.brooklet.storage.log;

import io.brooklet.storage.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;

/**
 * An empty file that, until the first checkpoint, tells recovery that the segments have no offset gaps. Without it,
 * writes lost from the end of one segment would look like a gap left by Kafka's cleaner.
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
