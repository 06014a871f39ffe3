package io.brooklet.wire.compression;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** gzip, from the JDK. */
final class GzipCodec {
    private static final int BUFFER_BYTES = 8 * 1024;

    private GzipCodec() {}

    static InputStream decompress(ByteBuffer compressed) throws IOException {
        return new ShallowStream(new BufferInputStream(compressed));
    }

    static OutputStream compress(OutputStream target, int level) throws IOException {
        return new LevelledStream(target, level);
    }

    /** The JDK recurses for each empty member, and many in a row would overflow the stack, here or in a consumer. */
    private static final class ShallowStream extends GZIPInputStream {
        private static final int MAX_DEPTH = 16;

        private int depth;

        ShallowStream(InputStream compressed) throws IOException {
            super(compressed, BUFFER_BYTES);
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (depth == MAX_DEPTH) {
                throw new IOException("too many empty gzip members follow one another");
            }
            depth++;
            try {
                return super.read(target, offset, length);
            } finally {
                depth--;
            }
        }
    }

    private static final class LevelledStream extends GZIPOutputStream {
        LevelledStream(OutputStream target, int level) throws IOException {
            super(target, BUFFER_BYTES);
            def.setLevel(level);
        }
    }
}
