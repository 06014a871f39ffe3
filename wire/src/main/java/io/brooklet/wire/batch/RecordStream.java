package io.brooklet.wire.batch;

import io.brooklet.wire.MalformedException;
import io.brooklet.wire.Varints;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A batch's records as plain bytes: the batch's own buffer, or a window that a decompressor refills. */
final class RecordStream implements AutoCloseable {
    private static final int WINDOW_BYTES = 16 * 1024;
    private static final int MAX_VARLONG_BYTES = 10;

    private final @Nullable InputStream source;
    private ByteBuffer window;
    private long bytesBeforeWindow;
    private boolean exhausted;

    RecordStream(Compression compression, ByteBuffer payload) {
        if (compression == Compression.NONE) {
            source = null;
            window = payload;
            return;
        }
        try {
            source = compression.decompress(payload);
        } catch (IOException | RuntimeException e) {
            throw undecodable(e);
        }
        window = ByteBuffer.allocate(WINDOW_BYTES).limit(0);
    }

    /** What was last buffered. Positions in it hold until more is needed than it has left. */
    ByteBuffer window() {
        return window;
    }

    long bytesRead() {
        return bytesBeforeWindow + window.position();
    }

    int readVarint() {
        fill(MAX_VARLONG_BYTES);
        return Varints.readInt(window);
    }

    long readVarlong() {
        fill(MAX_VARLONG_BYTES);
        return Varints.readLong(window);
    }

    void skip(int sizeBytes) {
        int left = sizeBytes;
        while (left > window.remaining()) {
            left -= window.remaining();
            window.position(window.limit());
            if (isAtEnd()) {
                throw new MalformedException("the records end in the middle of one");
            }
        }
        window.position(window.position() + left);
    }

    /** Buffers so much that reading the next {@code sizeBytes} leaves the window where it is. */
    void hold(int sizeBytes) {
        fill((long) sizeBytes + MAX_VARLONG_BYTES);
    }

    boolean isAtEnd() {
        fill(1);
        return !window.hasRemaining();
    }

    /** Buffers the given number of bytes, or all that are left. The window grows only as bytes really arrive. */
    private void fill(long sizeBytes) {
        if (source == null || exhausted || window.remaining() >= sizeBytes) {
            return;
        }
        bytesBeforeWindow += window.position();
        window.compact();
        while (!exhausted && window.position() < sizeBytes) {
            if (!window.hasRemaining()) {
                int capacity = Math.toIntExact(Math.min(sizeBytes, 2L * window.capacity()));
                window = ByteBuffer.allocate(capacity).put(window.flip());
            }
            exhausted = !readMore(source);
        }
        window.flip();
    }

    @SuppressWarnings("ByteBufferBackingArray") // A window with a source was allocated here.
    private boolean readMore(InputStream from) {
        try {
            int read = from.read(window.array(), window.position(), window.remaining());
            window.position(window.position() + Math.max(0, read));
            return read >= 0;
        } catch (IOException | RuntimeException e) {
            throw undecodable(e);
        }
    }

    @Override
    public void close() {
        try {
            if (source != null) {
                source.close();
            }
        } catch (IOException e) {
            throw undecodable(e);
        }
    }

    /** The codec libraries report bad input with checked and unchecked exceptions alike. */
    private static MalformedException undecodable(Exception cause) {
        return new MalformedException("the records cannot be decompressed: " + cause.getMessage(), cause);
    }
}
