package io.brooklet.storage.disk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * A disk in memory that is as unkind as {@link Disk} allows. It loses, tears and reorders what was not synced, fills
 * up, dies at a chosen step, refuses what Windows refuses, and knows which handles are open.
 */
public final class FaultyDisk implements Disk {
    private final SplittableRandom random;
    private final FaultyNode.Folder root = new FaultyNode.Folder();
    private final Map<Handle, Path> handles = new IdentityHashMap<>();
    private final Set<Path> locks = new HashSet<>();
    private long stepsToLive = Long.MAX_VALUE;
    private boolean full;
    private boolean failsSyncs;
    private long bytesRead;
    private int syncs;

    /** The death of the process. It is an error so that no handler of disk faults can go on working after it. */
    public static final class Crash extends Error {}

    public FaultyDisk(long seed) {
        random = new SplittableRandom(seed);
    }

    /** Makes the given number of changes succeed, and every later operation throw {@link Crash}. */
    public synchronized void dieAfter(long steps) {
        stepsToLive = steps;
    }

    /** Starts a new process. Everything written is still there, but no more durable than it was. */
    public synchronized void restartProcess() {
        handles.clear();
        locks.clear();
        stepsToLive = Long.MAX_VALUE;
    }

    public synchronized void losePower() {
        restartProcess();
        root.losePower(random);
    }

    /** While the disk is full, a write keeps some prefix of its bytes and fails, and nothing can be created. */
    public synchronized void setFull(boolean isFull) {
        full = isFull;
    }

    public synchronized void failSyncs() {
        failsSyncs = true;
    }

    public synchronized List<Path> openFiles() {
        return List.copyOf(handles.values());
    }

    public synchronized long bytesRead() {
        return bytesRead;
    }

    public synchronized int syncs() {
        return syncs;
    }

    @Override
    public synchronized DiskFile create(Path file) throws IOException {
        step();
        if (find(file) instanceof FaultyNode.File existing) {
            existing.truncate(0);
        } else {
            requireRoom();
            parentOf(file).put(name(file), new FaultyNode.File());
        }
        return open(file);
    }

    @Override
    public synchronized DiskFile open(Path file) throws IOException {
        var handle = new Handle(file(file));
        handles.put(handle, file);
        return handle;
    }

    @Override
    public synchronized void createFolder(Path folder) throws IOException {
        if (find(folder) == null) {
            createFolder(folder.getParent());
            step();
            requireRoom();
            parentOf(folder).put(name(folder), new FaultyNode.Folder());
        }
    }

    @Override
    public void restrictToOwner(Path folder) {
        // There is only one user.
    }

    @Override
    public synchronized boolean exists(Path path) {
        return find(path) != null;
    }

    @Override
    public synchronized boolean isFolder(Path path) {
        return find(path) instanceof FaultyNode.Folder;
    }

    @Override
    public synchronized List<String> list(Path folder) throws IOException {
        return List.copyOf(folder(folder).entries().keySet());
    }

    @Override
    public synchronized long sizeBytes(Path file) throws IOException {
        return file(file).contents().length;
    }

    @Override
    public synchronized Space space(Path folder) {
        return new Space(Integer.MAX_VALUE, full ? 0 : Integer.MAX_VALUE);
    }

    @Override
    public synchronized void rename(Path from, Path to) throws IOException {
        step();
        assertThat(to.getParent()).isEqualTo(from.getParent());
        requireClosed(from);
        requireClosed(to);
        if (find(from) == null) {
            throw new NoSuchFileException(from.toString());
        }
        parentOf(from).rename(name(from), name(to));
    }

    @Override
    public synchronized void delete(Path path) throws IOException {
        step();
        requireClosed(path);
        if (find(path) instanceof FaultyNode.Folder folder && !folder.entries().isEmpty()) {
            throw new DirectoryNotEmptyException(path.toString());
        }
        if (find(path) != null) {
            parentOf(path).put(name(path), null);
        }
    }

    @Override
    public synchronized void syncFolder(Path folder) throws IOException {
        step();
        folder(folder).sync();
    }

    @Override
    public Object fileKey(Path file) {
        return null;
    }

    @Override
    public synchronized Closeable tryLock(Path file) {
        return locks.add(file) ? () -> locks.remove(file) : null;
    }

    private void step() {
        stepsToLive--;
        requireAlive();
    }

    private void requireAlive() {
        if (stepsToLive < 0) {
            throw new Crash();
        }
    }

    private void requireRoom() throws IOException {
        if (full) {
            throw new IOException("No space left on device");
        }
    }

    private void requireClosed(Path path) {
        assertThat(handles.values()).as("handles under %s", path).noneMatch(open -> open.startsWith(path));
    }

    private FaultyNode find(Path path) {
        requireAlive();
        FaultyNode node = root;
        for (Path part : path) {
            node = node instanceof FaultyNode.Folder folder ? folder.entries().get(part.toString()) : null;
        }
        return node;
    }

    private FaultyNode.File file(Path path) throws IOException {
        if (find(path) instanceof FaultyNode.File file) {
            return file;
        }
        throw new NoSuchFileException(path.toString());
    }

    private FaultyNode.Folder folder(Path path) throws IOException {
        if (find(path) instanceof FaultyNode.Folder folder) {
            return folder;
        }
        throw new NoSuchFileException(path.toString());
    }

    private FaultyNode.Folder parentOf(Path path) throws IOException {
        return folder(path.getParent());
    }

    private static String name(Path path) {
        return path.getFileName().toString();
    }

    private final class Handle implements DiskFile {
        private final FaultyNode.File file;

        Handle(FaultyNode.File file) {
            this.file = file;
        }

        @Override
        public void read(ByteBuffer target, long position) throws IOException {
            synchronized (FaultyDisk.this) {
                requireOpen();
                int count = (int) Math.min(target.remaining(), file.contents().length - position);
                if (count > 0) {
                    target.put(file.contents(), (int) position, count);
                    bytesRead += count;
                }
            }
        }

        @Override
        public void write(ByteBuffer source, long position) throws IOException {
            synchronized (FaultyDisk.this) {
                requireOpen();
                boolean cutShort = full || stepsToLive == 0;
                var bytes = new byte[cutShort ? random.nextInt(Math.max(1, source.remaining())) : source.remaining()];
                source.get(bytes);
                file.write(bytes, (int) position);
                step();
                requireRoom();
            }
        }

        @Override
        public long transferTo(long position, long count, WritableByteChannel target) throws IOException {
            ByteBuffer bytes = ByteBuffer.allocate((int) count);
            read(bytes, position);
            return target.write(bytes.flip());
        }

        @Override
        public void truncate(long sizeBytes) throws IOException {
            synchronized (FaultyDisk.this) {
                requireOpen();
                step();
                file.truncate((int) sizeBytes);
            }
        }

        @Override
        public void sync() throws IOException {
            synchronized (FaultyDisk.this) {
                requireOpen();
                step();
                if (failsSyncs) {
                    throw new IOException("Input/output error");
                }
                syncs++;
                file.sync();
            }
        }

        @Override
        public void close() {
            synchronized (FaultyDisk.this) {
                handles.remove(this);
            }
        }

        private void requireOpen() throws IOException {
            requireAlive();
            if (!handles.containsKey(this)) {
                throw new ClosedChannelException();
            }
        }
    }
}
