package io.brooklet.wire.compression;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Zstandard frames. The streams hold native memory until they are closed. */
final class ZstdCodec {
    private ZstdCodec() {}

    static InputStream decompress(ByteBuffer compressed) throws IOException {
        return new ZstdInputStreamNoFinalizer(new BufferInputStream(compressed), RecyclingBufferPool.INSTANCE);
    }

    static OutputStream compress(OutputStream target, int level) throws IOException {
        return new ZstdOutputStreamNoFinalizer(target, RecyclingBufferPool.INSTANCE).setLevel(level);
    }
}
