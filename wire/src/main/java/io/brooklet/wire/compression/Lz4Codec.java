package io.brooklet.wire.compression;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import net.jpountz.xxhash.XXHashFactory;

/** LZ4, as one frame of independent blocks. The Java client can read nothing else, so nothing else is accepted. */
final class Lz4Codec {
    /** Kafka's default level, which stands for the fast compressor. */
    static final int FAST_LEVEL = 9;

    private static final int FRAME_MAGIC = 0x04_22_4d_18;
    private static final long UNKNOWN_SIZE = -1;

    private Lz4Codec() {}

    static InputStream decompress(ByteBuffer compressed) throws IOException {
        // The library would pass over a skippable frame, at which the Java client stops for good.
        if (compressed.remaining() < Integer.BYTES || compressed.getInt(compressed.position()) != FRAME_MAGIC) {
            throw new IOException("they do not start with an LZ4 frame");
        }
        return new LZ4FrameInputStream(new BufferInputStream(compressed), /* readSingleFrame= */ true);
    }

    static OutputStream compress(OutputStream target, int level) throws IOException {
        LZ4Factory lz4 = LZ4Factory.fastestInstance();
        return new LZ4FrameOutputStream(
                target,
                LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB,
                UNKNOWN_SIZE,
                level == FAST_LEVEL ? lz4.fastCompressor() : lz4.highCompressor(level),
                XXHashFactory.fastestInstance().hash32(),
                LZ4FrameOutputStream.FLG.Bits.BLOCK_INDEPENDENCE);
    }
}
