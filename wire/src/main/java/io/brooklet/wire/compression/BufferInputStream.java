package io.brooklet.wire.compression;

import java.io.InputStream;
import java.nio.ByteBuffer;

/** A buffer's remaining bytes as a stream. */
final class BufferInputStream extends InputStream {
    private final ByteBuffer buffer;

    BufferInputStream(ByteBuffer buffer) {
        this.buffer = buffer.slice();
    }

    @Override
    public int read() {
        return buffer.hasRemaining() ? Byte.toUnsignedInt(buffer.get()) : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        int count = Math.min(length, buffer.remaining());
        buffer.get(target, offset, count);
        return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public int available() {
        return buffer.remaining();
    }
}
