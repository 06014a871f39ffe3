package io.brooklet.wire.legacy;

import io.brooklet.wire.MalformedException;
import java.nio.ByteBuffer;
import net.jpountz.xxhash.XXHashFactory;

/**
 * In V0, an LZ4 frame's header checksum wrongly covers the frame's magic number too. Old consumers insist on the mistake,
 * and producers differ on it, so it is always written and never checked. The message's own checksum covers the header.
 */
final class OldLz4Header {
    private static final int FLAGS = 4;
    private static final int SHORTEST_BYTES = 6;
    private static final int HAS_CONTENT_SIZE = 0x08;

    private OldLz4Header() {}

    /** A copy of the frame that a standard reader accepts. */
    static ByteBuffer corrected(ByteBuffer frame) {
        ByteBuffer copy =
                ByteBuffer.allocate(frame.remaining()).put(frame.duplicate()).flip();
        putChecksum(copy, FLAGS);
        return copy;
    }

    /** Gives the frame that fills the buffer the old checksum. */
    static void makeOld(ByteBuffer frame) {
        putChecksum(frame, 0);
    }

    private static void putChecksum(ByteBuffer frame, int from) {
        boolean sized = frame.limit() > FLAGS && (frame.get(FLAGS) & HAS_CONTENT_SIZE) != 0;
        int position = SHORTEST_BYTES + (sized ? Long.BYTES : 0);
        if (position >= frame.limit()) {
            throw new MalformedException("an LZ4 frame is shorter than its header");
        }
        int hash = XXHashFactory.safeInstance().hash32().hash(frame, from, position - from, 0);
        frame.put(position, (byte) (hash >> 8));
    }
}
