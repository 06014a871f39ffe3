package io.brooklet.storage.disk;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file that is opened on demand through {@link OpenFiles}, and can be renamed while in use. Thread-safe. */
public final class SharedFile implements ByteSource {
    private final OpenFiles owner;

    // Guarded by the owner.
    volatile Path path;

    @Nullable
    DiskFile handle;

    int pins;
    boolean awaited;
    boolean closed;

    SharedFile(OpenFiles owner, Path path) {
        this.owner = owner;
        this.path = path;
    }

    @Override
    public Path path() {
        return path;
    }

    @Override
    public void readFully(ByteBuffer target, long position) throws IOException {
        if (owner.recentWrites.read(this, target, position)) {
            return;
        }
        DiskFile file = owner.pin(this);
        try {
            file.read(target, position);
        } finally {
            owner.unpin(this);
        }
        if (target.hasRemaining()) {
            throw new EOFException(path + " is shorter than it was when it was written");
        }
    }

    public void write(ByteBuffer source, long position) throws IOException {
        int sizeBytes = source.remaining();
        owner.recentWrites.forget(this);
        DiskFile file = owner.pin(this);
        try {
            file.write(source, position);
            owner.recentWrites.add(this, position, source, sizeBytes);
        } finally {
            owner.unpin(this);
        }
    }

    @Override
    public long transferTo(long position, long count, WritableByteChannel target) throws IOException {
        DiskFile file = owner.pin(this);
        try {
            return file.transferTo(position, count, target);
        } finally {
            owner.unpin(this);
        }
    }

    public void truncate(long sizeBytes) throws IOException {
        owner.recentWrites.forget(this);
        DiskFile file = owner.pin(this);
        try {
            file.truncate(sizeBytes);
        } finally {
            owner.unpin(this);
        }
    }

    /** Later reads go to the disk, and so find any damage there. */
    public void forgetLastWrite() {
        owner.recentWrites.forget(this);
    }

    public void sync() throws IOException {
        DiskFile file = owner.pin(this);
        try {
            file.sync();
        } finally {
            owner.unpin(this);
        }
    }
}
