package io.brooklet.storage.remote;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.DiskFile;
import io.brooklet.storage.disk.FolderNames;
import io.brooklet.storage.disk.WholeFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@link ObjectStore} in a local folder. An interrupted put's file is listed too, so it can be deleted. */
public final class FolderStore implements ObjectStore {

    private static final int COPY_BYTES = 256 * 1024;
    private static final int MAX_ATTEMPTS = 5;

    private final Disk disk;
    private final Path root;

    private interface Work<T> {
        T run() throws IOException;
    }

    public FolderStore(Disk disk, Path root) {
        this.disk = disk;
        this.root = root;
    }

    @Override
    public void put(String key, Content content) throws IOException {
        Path file = pathOf(key);
        Path draft = pathOf(key + WholeFiles.TEMPORARY_SUFFIX);
        wrappingErrors(() -> {
            disk.createFolder(requireNonNull(file.getParent()));
            write(draft, content);
            disk.rename(draft, file);
            Path folder = file;
            do {
                folder = requireNonNull(folder.getParent());
                disk.syncFolder(folder);
            } while (folder.startsWith(root));
            return file;
        });
    }

    @Override
    public @Nullable ByteBuffer get(String key) throws IOException {
        Path file = pathOf(key);
        return disk.exists(file) ? wrappingErrors(() -> WholeFiles.read(disk, file)) : null;
    }

    @Override
    public void read(String key, int position, List<ByteBuffer> targets) throws IOException {
        Path file = pathOf(key);
        if (disk.exists(file)) {
            wrappingErrors(() -> {
                long next = position;
                try (DiskFile open = disk.open(file)) {
                    for (ByteBuffer target : targets) {
                        int wanted = target.remaining();
                        open.read(target, next);
                        next += wanted;
                    }
                }
                return targets;
            });
        }
    }

    @Override
    public List<String> list(String folder) throws IOException {
        return wrappingErrors(() -> {
            var keys = new ArrayList<String>();
            if (disk.exists(root) && !disk.isFolder(root)) {
                throw new IOException("it is a file");
            }
            collect(folder, keys);
            Collections.sort(keys);
            return keys;
        });
    }

    @Override
    public void delete(List<String> keys) throws IOException {
        wrappingErrors(() -> {
            var folders = new HashSet<Path>();
            for (String key : keys) {
                disk.delete(pathOf(key));
                folders.add(requireNonNull(pathOf(key).getParent()));
            }
            for (Path folder : folders) {
                syncEmptiedIn(folder);
                syncAndPrune(folder);
            }
            return keys;
        });
    }

    @Override
    public void close() {
        // No file stays open between calls.
    }

    /** A key begins with a topic's name and id. The id keeps topics apart where case does not, but the name may be a device's. */
    private Path pathOf(String key) {
        String top = key.split("/", 2)[0];
        boolean prefixed = FolderNames.isDevice(top)
                && !disk.isFolder(root.resolve(top))
                && (FolderNames.ON_WINDOWS || disk.isFolder(root.resolve(FolderNames.withPrefix(1, top))));
        return root.resolve(prefixed ? FolderNames.withPrefix(1, key) : key);
    }

    private void write(Path file, Content content) throws IOException {
        byte[] piece = new byte[Math.min(COPY_BYTES, content.sizeBytes())];
        try (InputStream in = content.bytes().get();
                DiskFile out = disk.create(file)) {
            for (long position = 0; position < content.sizeBytes(); position += piece.length) {
                out.write(ByteBuffer.wrap(piece, 0, in.readNBytes(piece, 0, piece.length)), position);
            }
            out.sync();
        }
    }

    private void collect(String folder, List<String> keys) throws IOException {
        Path path = pathOf(folder);
        for (String name : disk.isFolder(path) ? disk.list(path) : List.<String>of()) {
            if (disk.isFolder(path.resolve(name))) {
                String unprefixed = FolderNames.logNameOf(name);
                collect(folder + (pathOf(unprefixed).equals(path.resolve(name)) ? unprefixed : name) + "/", keys);
            } else {
                keys.add(folder + name);
            }
        }
    }

    /** A crash may have come between a deletion and its sync, and no listing leads back to that folder. */
    private void syncEmptiedIn(Path folder) throws IOException {
        for (String name : disk.isFolder(folder) ? disk.list(folder) : List.<String>of()) {
            if (disk.isFolder(folder.resolve(name))
                    && disk.list(folder.resolve(name)).isEmpty()) {
                syncAndPrune(folder.resolve(name));
            }
        }
    }

    /** Makes the deletions in a folder durable, and removes the folders that they have emptied. */
    private void syncAndPrune(Path folder) throws IOException {
        if (!disk.isFolder(folder)) {
            return;
        }
        disk.syncFolder(folder);
        if (!folder.equals(root) && disk.list(folder).isEmpty()) {
            disk.delete(folder);
            syncAndPrune(requireNonNull(folder.getParent()));
        }
    }

    /** The nodes of a cluster share the store, and one may remove an empty folder that another is about to use. */
    private static <T> T despitePruning(Work<T> work) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                return work.run();
            } catch (NoSuchFileException | DirectoryNotEmptyException e) {
                if (attempt == MAX_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    private <T> T wrappingErrors(Work<T> work) throws IOException {
        try {
            return despitePruning(work);
        } catch (IOException e) {
            String reason = e instanceof FileSystemException fileError
                    ? requireNonNullElse(
                            fileError.getReason(),
                            e instanceof AccessDeniedException ? "no permission" : "a part of it is missing")
                    : e.getMessage();
            throw new IOException(
                    "The directory " + root + " cannot be used (" + reason
                            + "): fix that, or correct brooklet.remote.url.",
                    e);
        }
    }
}
