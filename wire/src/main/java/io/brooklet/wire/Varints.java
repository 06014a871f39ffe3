package io.brooklet.wire;

import java.nio.ByteBuffer;

/** Integers of seven bits a byte, least significant first. Signed ones are zigzag-encoded to keep them short. */
public final class Varints {
    private static final int PAYLOAD = 0x7f;
    private static final int MORE = 0x80;

    private Varints() {}

    public static int readInt(ByteBuffer in) {
        int encoded = readUnsignedInt(in);
        return (encoded >>> 1) ^ -(encoded & 1);
    }

    /** The number of bytes that a signed value takes. */
    public static int sizeOf(long value) {
        int bits = Long.SIZE - Long.numberOfLeadingZeros(zigzag(value) | 1);
        return (bits + 6) / 7;
    }

    public static int readUnsignedInt(ByteBuffer in) {
        int value = 0;
        for (int shift = 0; shift < Integer.SIZE && in.hasRemaining(); shift += 7) {
            int next = in.get();
            value |= (next & PAYLOAD) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new MalformedException("a varint does not end");
    }

    static long zigzag(long value) {
        return (value << 1) ^ (value >> 63);
    }

    static void writeUnsigned(long value, ByteBuffer out) {
        long left = value;
        while ((left & ~PAYLOAD) != 0) {
            out.put((byte) (left | MORE));
            left >>>= 7;
        }
        out.put((byte) left);
    }
}
