package io.brooklet.storage.disk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** Operations on small files and whole folders, built from a {@link Disk}'s primitives. */
public final class WholeFiles {
    /** Ends the name of a file that was still being written. Such a file can always be deleted. */
    public static final String TEMPORARY_SUFFIX = ".tmp";

    private static final int COPY_BYTES = 256 * 1024;

    private WholeFiles() {}

    public static ByteBuffer read(Disk disk, Path file) throws IOException {
        ByteBuffer contents = ByteBuffer.allocate(Math.toIntExact(disk.sizeBytes(file)));
        try (DiskFile open = disk.open(file)) {
            open.read(contents, 0);
        }
        return contents.flip();
    }

    public static String readText(Disk disk, Path file) throws IOException {
        return UTF_8.decode(read(disk, file)).toString();
    }

    /** Writes a file without syncing it. Its reader must cope with a torn or missing file after a power loss. */
    public static void write(Disk disk, Path file, ByteBuffer contents) throws IOException {
        try (DiskFile open = disk.create(file)) {
            open.write(contents, 0);
        }
    }

    /** Replaces a file durably. A crash leaves either the old contents or the new. */
    public static void replace(Disk disk, Path file, ByteBuffer contents) throws IOException {
        Path temporary = file.resolveSibling(file.getFileName() + TEMPORARY_SUFFIX);
        try (DiskFile open = disk.create(temporary)) {
            open.write(contents, 0);
            open.sync();
        }
        disk.rename(temporary, file);
        disk.syncFolder(requireNonNull(file.getParent()));
    }

    /** Copies a range of one file to a position in another. */
    public static void copy(SharedFile source, long start, long end, DiskFile target, long targetPosition)
            throws IOException {
        ByteBuffer piece = ByteBuffer.allocate((int) Math.min(COPY_BYTES, end - start));
        for (long position = start; position < end; position += piece.limit()) {
            piece.clear().limit((int) Math.min(piece.capacity(), end - position));
            source.readFully(piece, position);
            target.write(piece.flip(), targetPosition + position - start);
        }
    }

    /** The first of {@code <file>.1<suffix>}, {@code <file>.2<suffix>} and so on that does not exist. */
    public static Path unusedName(Disk disk, Path file, String suffix) {
        for (int attempt = 1; ; attempt++) {
            Path candidate = file.resolveSibling(file.getFileName() + "." + attempt + suffix);
            if (!disk.exists(candidate)) {
                return candidate;
            }
        }
    }

    public static void deleteTree(Disk disk, Path path) throws IOException {
        if (disk.isFolder(path)) {
            for (String name : disk.list(path)) {
                deleteTree(disk, path.resolve(name));
            }
        }
        disk.delete(path);
    }
}
