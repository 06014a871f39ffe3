package io.brooklet.storage.disk;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** An open file. It has no position, so threads can share it. */
public interface DiskFile extends Closeable {

    /** Fills the buffer from a position in the file, stopping short only at the file's end. */
    void read(ByteBuffer target, long position) throws IOException;

    /** Writes all the buffer's remaining bytes. After a failure, any prefix of them may be in the file. */
    void write(ByteBuffer source, long position) throws IOException;

    /** Sends up to {@code count} bytes, without copying where the system can, and returns how many went. */
    long transferTo(long position, long count, WritableByteChannel target) throws IOException;

    void truncate(long sizeBytes) throws IOException;

    void sync() throws IOException;
}
