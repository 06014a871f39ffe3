package io.brooklet.storage.disk;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The last small write to each of a few files. A consumer that keeps up reads just that, and then costs no system call.
 * Thread-safe, if each file has one writer at a time.
 */
final class RecentWrites {
    private static final int SLOTS = 32;
    private static final int MAX_BYTES = 4 * 1024;

    private final AtomicReferenceArray<@Nullable Write> slots = new AtomicReferenceArray<>(SLOTS);

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Write(SharedFile file, long position, byte[] bytes) {}

    /** Notes the bytes that a write has just taken from the buffer. */
    void add(SharedFile file, long position, ByteBuffer source, int sizeBytes) {
        if (sizeBytes <= MAX_BYTES) {
            byte[] bytes = new byte[sizeBytes];
            source.get(source.position() - sizeBytes, bytes);
            slots.set(slotOf(file), new Write(file, position, bytes));
        }
    }

    /** Call it before the file changes. */
    void forget(SharedFile file) {
        slots.set(slotOf(file), null);
    }

    /** Fills the target and returns true, if the file's last write covers all of it. */
    boolean read(SharedFile file, ByteBuffer target, long position) {
        Write last = slots.get(slotOf(file));
        if (last == null
                || !last.file.equals(file)
                || position < last.position
                || position + target.remaining() > last.position + last.bytes.length) {
            return false;
        }
        target.put(last.bytes, (int) (position - last.position), target.remaining());
        return true;
    }

    private static int slotOf(SharedFile file) {
        return file.hashCode() & (SLOTS - 1);
    }
}
