package io.brooklet.wire;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** Record batches inside a message. Neither reading nor writing the message copies them. */
public sealed interface Records {
    Records EMPTY = new InMemory(ByteBuffer.allocate(0));

    int sizeBytes();

    /** Batches between a buffer's position and limit. */
    record InMemory(ByteBuffer buffer) implements Records {
        @Override
        public int sizeBytes() {
            return buffer.remaining();
        }
    }

    /** Batches in a file, which stays readable until they are released. */
    non-sealed interface InFile extends Records {

        /** Sends bytes from the given distance into the batches, and returns how many the target took. */
        long transferTo(WritableByteChannel target, long skipBytes) throws IOException;

        /** Fills the target with bytes from the given distance into the batches, which must have that many. */
        void copyTo(ByteBuffer target, int skipBytes) throws IOException;

        /** Lets go of the file. Call it exactly once. */
        void release();
    }
}
