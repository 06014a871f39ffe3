package io.brooklet.storage.remote;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The object store behind tiered storage, such as S3. Thread-safe, and every call may block.
 *
 * <p>Keys are ASCII, with slashes between their parts. A call that fails may still have taken effect. The message of a
 * failure says what to fix, and is the same for every call that fails for the same reason.
 */
public interface ObjectStore extends Closeable {

    /**
     * What an object is to hold.
     *
     * @param checksum the CRC-32C of all of it, for a store that can verify what it received
     * @param bytes may be asked for more than once
     */
    record Content(int sizeBytes, int checksum, Supplier<InputStream> bytes) {

        public static Content of(ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            return new Content(
                    bytes.length,
                    ChecksummedFrame.checksum(ByteBuffer.wrap(bytes)),
                    () -> new ByteArrayInputStream(bytes));
        }
    }

    /** Creates or replaces an object, whole or not at all. It is durable, and listed, once this returns. */
    void put(String key, Content content) throws IOException;

    /** A whole object, or null if there is none. */
    @Nullable
    ByteBuffer get(String key) throws IOException;

    /** Fills heap buffers in turn from a position, with one request. It stops short where the object ends, or is absent. */
    void read(String key, int position, List<ByteBuffer> targets) throws IOException;

    /** Every key in a folder, however deep, sorted. The folder is empty, or ends in a slash. */
    List<String> list(String folder) throws IOException;

    /** Deletes those of the objects that exist, in any order. */
    void delete(List<String> keys) throws IOException;
}
