package io.brooklet.cluster.member;

import static java.util.Objects.requireNonNull;

import io.brooklet.cluster.peer.Codec;
import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.remote.ChecksummedFrame;
import io.brooklet.wire.MalformedException;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads and atomically replaces the small, versioned and checksummed files in a node's {@code cluster} folder. */
public final class ClusterFiles {
    private ClusterFiles() {}

    /** Null if there is no such file. */
    public static <T> @Nullable T read(Disk disk, Path file, Codec<T> codec) throws IOException {
        try {
            return disk.exists(file) ? ChecksummedFrame.decode(WholeFiles.read(disk, file), codec::read) : null;
        } catch (MalformedException e) {
            throw new IOException(
                    file + " cannot be read, because " + e.getMessage()
                            + ": empty this node's data directory, and it will copy the others'.",
                    e);
        }
    }

    public static <T> void write(Disk disk, Path file, Codec<T> codec, T value) throws IOException {
        Path folder = requireNonNull(file.getParent());
        if (!disk.exists(folder)) {
            disk.createFolder(folder);
            disk.syncFolder(requireNonNull(folder.getParent()));
        }
        WholeFiles.replace(disk, file, ChecksummedFrame.encode(out -> codec.write(out, value)));
    }
}
