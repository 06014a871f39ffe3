package io.brooklet.storage.disk;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The {@link Disk} of the local file system. */
public final class LocalDisk implements Disk {
    private static final boolean POSIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("posix");
    private static final Set<PosixFilePermission> FOLDER_MODE = PosixFilePermissions.fromString("rwx------");
    private static final Set<PosixFilePermission> FILE_MODE = PosixFilePermissions.fromString("rw-------");

    /** On POSIX, closing any handle to a file drops the process's lock, so a locked file is never opened again. */
    private static final Set<Path> LOCKED_HERE = ConcurrentHashMap.newKeySet();

    private final boolean syncs;
    private final boolean opensToWrite;

    private LocalDisk(boolean syncs, boolean opensToWrite) {
        this.syncs = syncs;
        this.opensToWrite = opensToWrite;
    }

    public static Disk durable() {
        return new LocalDisk(true, true);
    }

    /** A disk that skips every sync, for data that nobody will want after a loss of power. */
    public static Disk ephemeral() {
        return new LocalDisk(false, true);
    }

    /** A disk that opens files only to read, for tools that look at files which they may not write. */
    public static Disk forReading() {
        return new LocalDisk(false, false);
    }

    @Override
    public DiskFile create(Path file) throws IOException {
        var options = Set.of(CREATE, TRUNCATE_EXISTING, READ, WRITE);
        return new LocalFile(FileChannel.open(file, options, attributes(FILE_MODE)), syncs);
    }

    @Override
    public DiskFile open(Path file) throws IOException {
        return new LocalFile(FileChannel.open(file, opensToWrite ? Set.of(READ, WRITE) : Set.of(READ)), syncs);
    }

    @Override
    public void createFolder(Path folder) throws IOException {
        Files.createDirectories(folder, attributes(FOLDER_MODE));
    }

    @Override
    public void restrictToOwner(Path folder) throws IOException {
        if (POSIX) {
            Files.setPosixFilePermissions(folder, FOLDER_MODE);
        }
    }

    @Override
    public boolean exists(Path path) {
        return Files.exists(path);
    }

    @Override
    public boolean isFolder(Path path) {
        return Files.isDirectory(path);
    }

    @Override
    public @Nullable Object fileKey(Path file) {
        try {
            return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
        } catch (IOException missing) {
            return null;
        }
    }

    @Override
    public List<String> list(Path folder) throws IOException {
        var names = new ArrayList<String>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                names.add(entry.getFileName().toString());
            }
        }
        Collections.sort(names);
        return names;
    }

    @Override
    public long sizeBytes(Path file) throws IOException {
        return Files.size(file);
    }

    @Override
    public Space space(Path folder) throws IOException {
        FileStore volume = Files.getFileStore(folder);
        return new Space(volume.getTotalSpace(), volume.getUsableSpace());
    }

    @Override
    public void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(Path path) throws IOException {
        Files.deleteIfExists(path);
    }

    @Override
    public void syncFolder(Path folder) throws IOException {
        // Windows cannot open a folder, and NTFS journals its entries anyway.
        if (syncs && POSIX) {
            try (FileChannel channel = FileChannel.open(folder, READ)) {
                channel.force(true);
            }
        }
    }

    @Override
    public @Nullable Closeable tryLock(Path file) throws IOException {
        Path key = requireNonNull(file.getParent()).toRealPath().resolve(file.getFileName());
        if (!LOCKED_HERE.add(key)) {
            return null;
        }
        var lock = new Lock(key);
        boolean held = false;
        try {
            held = lock.tryAcquire();
            return held ? lock : null;
        } finally {
            if (!held) {
                lock.close();
            }
        }
    }

    private static FileAttribute<?>[] attributes(Set<PosixFilePermission> mode) {
        return POSIX ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(mode)} : new FileAttribute<?>[0];
    }

    private static final class Lock implements Closeable {
        private final Path file;
        private @Nullable FileChannel channel;

        Lock(Path file) {
            this.file = file;
        }

        boolean tryAcquire() throws IOException {
            channel = FileChannel.open(file, Set.of(CREATE, WRITE), attributes(FILE_MODE));
            return channel.tryLock() != null;
        }

        @Override
        public void close() throws IOException {
            try {
                if (channel != null) {
                    channel.close();
                }
            } finally {
                LOCKED_HERE.remove(file);
            }
        }
    }
}
