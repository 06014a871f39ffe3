package io.brooklet.wire.compression;

import io.brooklet.wire.MalformedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.zip.Deflater;

/** How a batch's records are compressed. */
public enum Compression {
    NONE(0, 0),
    GZIP(1, Deflater.DEFAULT_COMPRESSION),
    SNAPPY(2, 0),
    LZ4(3, Lz4Codec.FAST_LEVEL),
    ZSTD(4, 3);

    private static final Compression[] BY_ID = values();

    private final int id;
    private final int defaultLevel;

    Compression(int id, int defaultLevel) {
        this.id = id;
        this.defaultLevel = defaultLevel;
    }

    /** The codec with this number in a batch's attributes. */
    public static Compression of(int id) {
        if (id < 0 || id >= BY_ID.length) {
            throw new MalformedException("there is no compression codec " + id);
        }
        return BY_ID[id];
    }

    public int id() {
        return id;
    }

    public Level atDefaultLevel() {
        return new Level(this, defaultLevel);
    }

    /** Streams what the buffer's remaining bytes decompress to. */
    public InputStream decompress(ByteBuffer compressed) throws IOException {
        return switch (this) {
            case NONE -> new BufferInputStream(compressed);
            case GZIP -> GzipCodec.decompress(compressed);
            case SNAPPY -> SnappyCodec.decompress(compressed);
            case LZ4 -> Lz4Codec.decompress(compressed);
            case ZSTD -> ZstdCodec.decompress(compressed);
        };
    }

    /** How much must be decompressed at once before any of it can be read. Only snappy sets no bound on that. */
    public long largestBlockBytes(ByteBuffer compressed) {
        return this == SNAPPY ? SnappyCodec.largestBlockBytes(compressed) : 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** A codec and its compression level. Snappy has no levels. */
    public record Level(Compression codec, int level) {

        /** A stream that compresses into the target, and finishes when it is closed. */
        public OutputStream compress(OutputStream target) throws IOException {
            return switch (codec) {
                case NONE -> target;
                case GZIP -> GzipCodec.compress(target, level);
                case SNAPPY -> SnappyCodec.compress(target);
                case LZ4 -> Lz4Codec.compress(target, level);
                case ZSTD -> ZstdCodec.compress(target, level);
            };
        }
    }
}
