package io.brooklet.storage.disk;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The file system operations that storage uses.
 *
 * <p>After a power loss, only this is certain: a file holds what was written before its last {@link DiskFile#sync}, and
 * a folder has the entries that it had at its last {@link #syncFolder}. Any later write, creation, rename or deletion
 * may be lost, and a write may be kept in part. A rename is atomic.
 *
 * <p>Callers must not rename or delete a file that is open, nor a folder with one in it.
 */
public interface Disk {

    /** Creates a file that only its owner can read, or empties the one that is there. */
    DiskFile create(Path file) throws IOException;

    /** Opens an existing file to read and write. */
    DiskFile open(Path file) throws IOException;

    /** Creates a folder that only its owner can enter, and any parents that are missing. */
    void createFolder(Path folder) throws IOException;

    /** Takes away everyone else's access to an existing folder, where the file system has permissions. */
    void restrictToOwner(Path folder) throws IOException;

    boolean exists(Path path);

    boolean isFolder(Path path);

    /** The file's identity, such as its inode. Null if it cannot be read, or the file system has none. */
    @Nullable
    Object fileKey(Path file);

    /** The names in a folder, sorted. */
    List<String> list(Path folder) throws IOException;

    long sizeBytes(Path file) throws IOException;

    /** The size of the volume that a folder is on, and how much of it can still be written. */
    Space space(Path folder) throws IOException;

    record Space(long totalBytes, long usableBytes) {}

    /** Renames within one folder, atomically, replacing a file of the new name. */
    void rename(Path from, Path to) throws IOException;

    /** Deletes a file or an empty folder, if it exists. */
    void delete(Path path) throws IOException;

    void syncFolder(Path folder) throws IOException;

    /** Locks a file until the result is closed or the process dies. Returns null if someone else has it. */
    @Nullable
    Closeable tryLock(Path file) throws IOException;
}
