package io.brooklet.storage.segment;

import io.brooklet.storage.disk.SharedFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An index file of fixed-size entries. New entries are buffered, so that an append costs one write and not three. The
 * rest are searched in the file, so that an index takes no memory however large its segment grows.
 */
final class IndexFile {
    private static final Logger LOG = LoggerFactory.getLogger(IndexFile.class);
    private static final int BLOCK_ENTRIES = 256;

    private final SharedFile file;
    private final int entryBytes;
    private int writtenEntries;
    private ByteBuffer unwritten = ByteBuffer.allocate(0);
    private @Nullable ByteBuffer last;
    private boolean warned;
    private final AtomicBoolean unsynced = new AtomicBoolean();

    IndexFile(SharedFile file, int entryBytes, int entries) {
        this.file = file;
        this.entryBytes = entryBytes;
        writtenEntries = entries;
    }

    SharedFile file() {
        return file;
    }

    int entries() {
        return writtenEntries + unwritten.position() / entryBytes;
    }

    boolean hasUnwritten() {
        return unwritten.position() > 0;
    }

    void add(ByteBuffer entry) {
        if (!unwritten.hasRemaining()) {
            unwritten =
                    ByteBuffer.allocate(unwritten.capacity() * 2 + entryBytes).put(unwritten.flip());
        }
        last = entry;
        unwritten.put(entry.duplicate());
    }

    void write() throws IOException {
        if (hasUnwritten()) {
            file.write(unwritten.duplicate().flip(), (long) writtenEntries * entryBytes);
            writtenEntries = entries();
            unwritten = ByteBuffer.allocate(0);
            unsynced.set(true);
        }
    }

    void sync() throws IOException {
        if (unsynced.getAndSet(false)) {
            try {
                file.sync();
            } catch (IOException e) {
                unsynced.set(true);
                throw e;
            }
        }
    }

    @Nullable
    ByteBuffer last() throws IOException {
        if (last == null && entries() > 0) {
            last = read(entries() - 1, 1);
        }
        return last;
    }

    /** Binary search for the last entry that passes a test which only a prefix of the entries passes. */
    @Nullable
    ByteBuffer lastMatching(Predicate<ByteBuffer> test) throws IOException {
        ByteBuffer newest = last();
        if (newest == null || test.test(newest)) {
            return newest; // The usual case for a caught-up consumer.
        }
        ByteBuffer found = null;
        ByteBuffer block = null;
        int blockStart = 0;
        int low = 0;
        int high = entries() - 1;
        while (low < high) {
            if (block == null && high - low <= BLOCK_ENTRIES) {
                block = read(low, high - low);
                blockStart = low;
            }
            int middle = (low + high) >>> 1;
            ByteBuffer entry =
                    block == null ? read(middle, 1) : block.slice((middle - blockStart) * entryBytes, entryBytes);
            if (test.test(entry)) {
                found = entry;
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return found;
    }

    /** The entries whose keys are at least {@code min} and below {@code end}. The keys must be sorted. */
    List<ByteBuffer> between(ToLongFunction<ByteBuffer> key, long min, long end) throws IOException {
        int first = countBelow(key, min);
        ByteBuffer block = read(first, Math.max(0, countBelow(key, end) - first));
        var found = new ArrayList<ByteBuffer>();
        for (int at = 0; at < block.limit(); at += entryBytes) {
            found.add(block.slice(at, entryBytes));
        }
        return found;
    }

    /** How many entries have a key below the bound. The keys must be sorted. */
    int countBelow(ToLongFunction<ByteBuffer> key, long bound) throws IOException {
        int low = 0;
        int high = entries();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (key.applyAsLong(read(middle, 1)) < bound) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    void warnOfDisagreement() {
        if (!warned) {
            warned = true;
            LOG.warn(
                    "{} does not agree with its segment, so lookups there are slow. brooklet verify --repair rebuilds it.",
                    file.path());
        }
    }

    ByteBuffer read(int first, int count) throws IOException {
        ByteBuffer entries = ByteBuffer.allocate(count * entryBytes);
        int fromFile = Math.max(0, Math.min(count, writtenEntries - first));
        if (fromFile > 0) {
            file.readFully(entries.slice(0, fromFile * entryBytes), (long) first * entryBytes);
        }
        int firstUnwritten = Math.max(0, first - writtenEntries);
        return entries.put(
                fromFile * entryBytes, unwritten, firstUnwritten * entryBytes, (count - fromFile) * entryBytes);
    }
}
