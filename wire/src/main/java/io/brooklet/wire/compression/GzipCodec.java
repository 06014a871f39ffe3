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
        return new GZIPInputStream(new BufferInputStream(compressed), BUFFER_BYTES);
    }

    static OutputStream compress(OutputStream target, int level) throws IOException {
        return new LevelledStream(target, level);
    }

    private static final class LevelledStream extends GZIPOutputStream {
        LevelledStream(OutputStream target, int level) throws IOException {
            super(target, BUFFER_BYTES);
            def.setLevel(level);
        }
    }
}
