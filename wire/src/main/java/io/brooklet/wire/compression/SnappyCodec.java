package io.brooklet.wire.compression;

import io.brooklet.wire.Varints;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyOutputStream;

/**
 * Snappy in both its forms: the one raw block that librdkafka and franz-go write, and the Java client's xerial framing
 * of length-prefixed blocks. The library's own reader is not used, since it allocates whatever a length claims.
 */
final class SnappyCodec extends InputStream {
    private static final long XERIAL_MAGIC = 0x82_53_4e_41_50_50_59_00L;
    private static final int XERIAL_HEADER_BYTES = 16;
    private static final int END = -1;

    /** Snappy's densest element is a 3-byte copy of 64 bytes. */
    private static final int MAX_EXPANSION = 22;

    /** A block is decompressed whole. One above this size is checked before memory is taken for it. */
    private static final int TRUSTED_BYTES = 1 << 20;

    private static final long MAX_BLOCK_BYTES = Runtime.getRuntime().maxMemory() / 4;

    private final ByteBuffer compressed;
    private final boolean framed;
    private byte[] input = new byte[0];
    private byte[] block = new byte[0];
    private int blockPosition;
    private int blockSize;

    private SnappyCodec(ByteBuffer compressed) {
        this.compressed = compressed;
        framed = skipXerialHeader();
    }

    static InputStream decompress(ByteBuffer compressed) {
        return new SnappyCodec(compressed.slice());
    }

    /** The largest size that a block claims, as far as the framing holds. */
    static long largestBlockBytes(ByteBuffer bytes) {
        var blocks = new SnappyCodec(bytes.slice());
        ByteBuffer rest = blocks.compressed;
        long largest = 0;
        for (int length = blocks.nextLength(); length > 0 && length <= rest.remaining(); length = blocks.nextLength()) {
            int end = rest.position() + length;
            largest = Math.max(largest, Integer.toUnsignedLong(Varints.readUnsignedInt(rest)));
            rest.position(end);
        }
        return largest;
    }

    static OutputStream compress(OutputStream target) {
        return new SnappyOutputStream(target);
    }

    @Override
    public int read() throws IOException {
        return hasBlock() ? Byte.toUnsignedInt(block[blockPosition++]) : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (!hasBlock()) {
            return -1;
        }
        int count = Math.min(length, blockSize - blockPosition);
        System.arraycopy(block, blockPosition, target, offset, count);
        blockPosition += count;
        return count;
    }

    private boolean hasBlock() throws IOException {
        while (blockPosition == blockSize) {
            int length = nextLength();
            if (length == END) {
                return false;
            }
            readBlock(length);
        }
        return true;
    }

    /** Moves to the next block, and returns the length that it claims, or 0 for one that can have none. */
    private int nextLength() {
        boolean atHeader = framed;
        while (atHeader) { // Streams may follow one another, each with its header.
            atHeader = skipXerialHeader();
        }
        if (!compressed.hasRemaining()) {
            return END;
        }
        if (!framed) {
            return compressed.remaining();
        }
        return compressed.remaining() < Integer.BYTES ? 0 : Math.max(0, compressed.getInt());
    }

    private void readBlock(int length) throws IOException {
        if (length <= 0 || length > compressed.remaining()) {
            throw new IOException("a snappy block is cut short");
        }
        input = atLeast(length, input);
        compressed.get(input, 0, length);
        int size = Snappy.uncompressedLength(input, 0, length);
        // The newest snappy-java checks this too, but an application that embeds the broker may bring an older one.
        if (size < 0 || size > (long) length * MAX_EXPANSION) {
            throw new IOException("a snappy block of " + length + " bytes claims to hold " + size);
        }
        if (size > MAX_BLOCK_BYTES) {
            throw new IOException("a snappy block of " + size + " bytes needs a larger heap");
        }
        if (size > TRUSTED_BYTES && !Snappy.isValidCompressedBuffer(input, 0, length)) {
            throw new IOException("a snappy block does not hold the " + size + " bytes that it claims");
        }
        block = atLeast(size, block);
        blockSize = Snappy.uncompress(input, 0, length, block, 0);
        blockPosition = 0;
    }

    private boolean skipXerialHeader() {
        int start = compressed.position();
        boolean present = compressed.remaining() >= XERIAL_HEADER_BYTES && compressed.getLong(start) == XERIAL_MAGIC;
        if (present) {
            compressed.position(start + XERIAL_HEADER_BYTES);
        }
        return present;
    }

    private static byte[] atLeast(int size, byte[] reusable) {
        return reusable.length >= size ? reusable : new byte[size];
    }
}
