package io.brooklet.wire.batch;

import io.brooklet.wire.MalformedException;
import io.brooklet.wire.compression.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A batch's records as plain bytes: the batch's own buffer, or a window that a decompressor refills. It keeps its own
 * position and decodes its own varints, because every record passes here and a buffer's calls would cost most of the time.
 */
final class RecordStream implements AutoCloseable {
    private static final int WINDOW_BYTES = 16 * 1024;
    private static final int MAX_VARLONG_BYTES = 10;

    private final @Nullable InputStream source;
    private ByteBuffer window;

    /** What the window wraps, if there is a source. */
    private byte @Nullable [] decompressed;

    private int position;
    private int limit;
    private long bytesBeforeWindow;
    private boolean exhausted;

    RecordStream(Compression compression, ByteBuffer payload) {
        if (compression == Compression.NONE) {
            source = null;
            window = payload.slice();
            limit = window.limit();
            return;
        }
        try {
            source = compression.decompress(payload);
        } catch (IOException | RuntimeException e) {
            throw undecodable(e);
        }
        decompressed = new byte[WINDOW_BYTES];
        window = ByteBuffer.wrap(decompressed);
    }

    /** What was last buffered. Positions in it hold until more is needed than it has left. */
    ByteBuffer window() {
        return window;
    }

    /** Where the next byte is in the window. */
    int position() {
        return position;
    }

    long bytesRead() {
        return bytesBeforeWindow + position;
    }

    int readVarint() {
        int encoded = (int) readUnsigned(Integer.SIZE);
        return (encoded >>> 1) ^ -(encoded & 1);
    }

    long readVarlong() {
        long encoded = readUnsigned(Long.SIZE);
        return (encoded >>> 1) ^ -(encoded & 1);
    }

    private long readUnsigned(int bits) {
        if (limit - position < MAX_VARLONG_BYTES) {
            fill(MAX_VARLONG_BYTES);
        }
        byte[] bytes = decompressed;
        long value = 0;
        for (int shift = 0; shift < bits && position < limit; shift += 7) {
            int next = bytes != null ? bytes[position] : window.get(position);
            position++;
            value |= (long) (next & 0x7f) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new MalformedException("a varint does not end");
    }

    void skip(int sizeBytes) {
        int left = sizeBytes;
        while (left > limit - position) {
            left -= limit - position;
            position = limit;
            if (isAtEnd()) {
                throw new MalformedException("the records end in the middle of one");
            }
        }
        position += left;
    }

    /** Buffers so much that reading the next {@code sizeBytes} leaves the window where it is. */
    void hold(int sizeBytes) {
        fill((long) sizeBytes + MAX_VARLONG_BYTES);
    }

    boolean isAtEnd() {
        fill(1);
        return position == limit;
    }

    /** Buffers the given number of bytes, or all that are left. The window grows only as bytes really arrive. */
    private void fill(long sizeBytes) {
        byte[] bytes = decompressed;
        if (source == null || bytes == null || exhausted || limit - position >= sizeBytes) {
            return;
        }
        System.arraycopy(bytes, position, bytes, 0, limit - position);
        bytesBeforeWindow += position;
        limit -= position;
        position = 0;
        while (!exhausted && limit < sizeBytes) {
            if (limit == bytes.length) {
                bytes = Arrays.copyOf(bytes, Math.toIntExact(Math.min(sizeBytes, 2L * bytes.length)));
                decompressed = bytes;
                window = ByteBuffer.wrap(bytes);
            }
            readMore(source, bytes);
        }
    }

    private void readMore(InputStream from, byte[] bytes) {
        try {
            int read = from.read(bytes, limit, bytes.length - limit);
            limit += Math.max(0, read);
            exhausted = read < 0;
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
