package io.brooklet.storage.disk;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;

/** Stored bytes that any thread may read at any position: a file, or a piece of a remote object in memory. */
public interface ByteSource {

    /** The path to show in error messages. */
    Path path();

    /** Fills the buffer from a position. */
    void readFully(ByteBuffer target, long position) throws IOException;

    /** Sends up to {@code count} bytes, and returns how many went. */
    long transferTo(long position, long count, WritableByteChannel target) throws IOException;
}
