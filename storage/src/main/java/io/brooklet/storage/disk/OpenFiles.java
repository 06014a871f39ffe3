package io.brooklet.storage.disk;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * An LRU cache of file handles, which limits the number of open files. Its monitor guards the state of every {@link
 * SharedFile}. A handle is pinned only for one system call, so a wait for it is short.
 */
public final class OpenFiles {
    final RecentWrites recentWrites = new RecentWrites();

    private final Disk disk;
    private final int maxIdle;
    private final Set<SharedFile> idle = new LinkedHashSet<>();

    public OpenFiles(Disk disk, int maxIdle) {
        this.disk = disk;
        this.maxIdle = maxIdle;
    }

    public Disk disk() {
        return disk;
    }

    /** Refers to a file, without touching the disk. */
    public SharedFile refer(Path path) {
        return new SharedFile(this, path);
    }

    /** Renames a file, or a folder, with the given files in it. They stay usable under their new names. */
    public synchronized void rename(Path from, Path to, Collection<SharedFile> affected) throws IOException {
        closeHandles(affected);
        disk.rename(from, to);
        for (SharedFile file : affected) {
            file.path = to.resolve(from.relativize(file.path));
        }
    }

    /** Closes files for good. Whoever uses one afterwards gets a {@link ClosedChannelException}. */
    public synchronized void close(Collection<SharedFile> files) throws IOException {
        for (SharedFile file : files) {
            file.closed = true;
            recentWrites.forget(file);
        }
        closeHandles(files);
    }

    /** Closes a file for good and deletes it. Doing so again does nothing, even if the name has been reused. */
    public void delete(SharedFile file) throws IOException {
        synchronized (this) {
            if (file.closed) {
                return;
            }
            close(List.of(file));
        }
        disk.delete(file.path);
    }

    synchronized DiskFile pin(SharedFile file) throws IOException {
        if (file.closed) {
            throw new ClosedChannelException();
        }
        if (file.handle == null) {
            while (idle.size() >= maxIdle) {
                closeHandle(idle.iterator().next());
            }
            file.handle = disk.open(file.path);
        }
        idle.remove(file);
        file.pins++;
        return file.handle;
    }

    synchronized void unpin(SharedFile file) {
        if (--file.pins == 0) {
            idle.add(file);
            if (file.awaited) {
                file.awaited = false;
                notifyAll();
            }
        }
    }

    private void closeHandles(Collection<SharedFile> files) throws IOException {
        boolean interrupted = false;
        while (markPinned(files)) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        for (SharedFile file : files) {
            closeHandle(file);
        }
    }

    private static boolean markPinned(Collection<SharedFile> files) {
        for (SharedFile file : files) {
            if (file.pins > 0) {
                file.awaited = true;
                return true;
            }
        }
        return false;
    }

    private void closeHandle(SharedFile file) throws IOException {
        DiskFile handle = file.handle;
        file.handle = null;
        idle.remove(file);
        if (handle != null) {
            handle.close();
        }
    }
}
