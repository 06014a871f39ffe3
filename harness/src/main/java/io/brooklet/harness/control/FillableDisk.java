package io.brooklet.harness.control;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A disk on which a test can simulate "no space left". Reads, syncs, renames and deletions still work. */
public final class FillableDisk implements Disk {
    private final Disk disk;
    private volatile boolean full;

    public FillableDisk(Disk disk) {
        this.disk = disk;
    }

    public boolean isFull() {
        return full;
    }

    public void setFull(boolean nowFull) {
        full = nowFull;
    }

    @Override
    public DiskFile create(Path file) throws IOException {
        requireRoom();
        return new FillableFile(disk.create(file));
    }

    @Override
    public DiskFile open(Path file) throws IOException {
        return new FillableFile(disk.open(file));
    }

    @Override
    public void createFolder(Path folder) throws IOException {
        requireRoom();
        disk.createFolder(folder);
    }

    @Override
    public void restrictToOwner(Path folder) throws IOException {
        disk.restrictToOwner(folder);
    }

    @Override
    public boolean exists(Path path) {
        return disk.exists(path);
    }

    @Override
    public boolean isFolder(Path path) {
        return disk.isFolder(path);
    }

    @Override
    public @Nullable Object fileKey(Path file) {
        return disk.fileKey(file);
    }

    @Override
    public List<String> list(Path folder) throws IOException {
        return disk.list(folder);
    }

    @Override
    public long sizeBytes(Path file) throws IOException {
        return disk.sizeBytes(file);
    }

    @Override
    public Space space(Path folder) throws IOException {
        Space actual = disk.space(folder);
        return full ? new Space(actual.totalBytes(), 0) : actual;
    }

    @Override
    public void rename(Path from, Path to) throws IOException {
        disk.rename(from, to);
    }

    @Override
    public void delete(Path path) throws IOException {
        disk.delete(path);
    }

    @Override
    public void syncFolder(Path folder) throws IOException {
        disk.syncFolder(folder);
    }

    @Override
    public @Nullable Closeable tryLock(Path file) throws IOException {
        return disk.tryLock(file);
    }

    private void requireRoom() throws IOException {
        if (full) {
            throw new IOException("No space left on device, because a test filled the disk");
        }
    }

    private final class FillableFile implements DiskFile {
        private final DiskFile file;

        FillableFile(DiskFile file) {
            this.file = file;
        }

        @Override
        public void read(ByteBuffer target, long position) throws IOException {
            file.read(target, position);
        }

        @Override
        public void write(ByteBuffer source, long position) throws IOException {
            requireRoom();
            file.write(source, position);
        }

        @Override
        public long transferTo(long position, long count, WritableByteChannel target) throws IOException {
            return file.transferTo(position, count, target);
        }

        @Override
        public void truncate(long sizeBytes) throws IOException {
            file.truncate(sizeBytes);
        }

        @Override
        public void sync() throws IOException {
            file.sync();
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
