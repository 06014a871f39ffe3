package io.brooklet.storage.remote;

import io.brooklet.storage.disk.ByteSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;

/** A downloaded chunk of a remote segment. Positions are relative to the whole object. */
final class ChunkBytes implements ByteSource {

    /** The JDK copies all that a write offers before the socket takes some of it. */
    private static final int WRITE_BYTES = 256 * 1024;

    private final String key;
    private final int start;
    private final byte[] buffer;

    private ChunkBytes(String key, int start, byte[] buffer) {
        this.key = key;
        this.start = start;
        this.buffer = buffer;
    }

    /** Verifies what a read of the chunk has put in the buffer. */
    @SuppressWarnings("ByteBufferBackingArray") // The cache wraps each array from its start.
    static ChunkBytes verified(String key, Manifest.Chunk chunk, ByteBuffer filled) throws IOException {
        byte[] buffer = filled.array();
        if (filled.hasRemaining()) {
            throw RemoteException.damaged(key, "it is missing or cut short");
        }
        if (ChecksummedFrame.checksum(ByteBuffer.wrap(buffer, 0, chunk.sizeBytes())) != chunk.checksum()) {
            throw RemoteException.damaged(
                    key,
                    "offsets " + chunk.baseOffset() + " to " + (chunk.nextOffset() - 1)
                            + " do not match their checksum");
        }
        return new ChunkBytes(key, chunk.position(), buffer);
    }

    byte[] buffer() {
        return buffer;
    }

    @Override
    public Path path() {
        return Path.of(key);
    }

    @Override
    public void readFully(ByteBuffer target, long position) {
        target.put(buffer, (int) (position - start), target.remaining());
    }

    @Override
    public long transferTo(long position, long count, WritableByteChannel target) throws IOException {
        return target.write(ByteBuffer.wrap(buffer, (int) (position - start), (int) Math.min(count, WRITE_BYTES)));
    }
}
