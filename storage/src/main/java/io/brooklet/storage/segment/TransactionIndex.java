package io.brooklet.storage.segment;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.DiskFile;
import io.brooklet.storage.disk.SharedFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * The transactions whose abort markers lie in one segment, in the order of the markers. As in Kafka, the file exists
 * only once there is one.
 */
public final class TransactionIndex {
    private static final int BLOCK_ENTRIES = 128;

    private final Disk disk;
    private final IndexFile entries;
    private Summary summary;
    private boolean hasFile;

    /**
     * What an index should hold. A wrong entry would pass aborted records off as committed, and no read would notice,
     * so unlike the other indexes this one has a checksum.
     */
    public record Summary(int entries, int checksum) {
        public static final Summary EMPTY = new Summary(0, 0);

        public long sizeBytes() {
            return (long) entries * AbortedTransaction.ENTRY_BYTES;
        }

        /** Whether the file begins with the entries that this stands for. */
        public boolean describes(Disk disk, Path file) throws IOException {
            if (entries == 0) {
                return true;
            }
            if (!disk.exists(file) || disk.sizeBytes(file) < sizeBytes()) {
                return false;
            }
            Summary found = EMPTY;
            ByteBuffer block = ByteBuffer.allocate(BLOCK_ENTRIES * AbortedTransaction.ENTRY_BYTES);
            try (DiskFile stored = disk.open(file)) {
                while (found.entries < entries) {
                    block.clear().limit((int) Math.min(block.capacity(), sizeBytes() - found.sizeBytes()));
                    stored.read(block, found.sizeBytes());
                    for (int at = 0; at < block.limit(); at += AbortedTransaction.ENTRY_BYTES) {
                        found = found.plus(block.slice(at, AbortedTransaction.ENTRY_BYTES));
                    }
                }
            }
            return equals(found);
        }

        private Summary plus(ByteBuffer entry) {
            var crc = new CRC32C();
            crc.update(ByteBuffer.allocate(Integer.BYTES).putInt(0, checksum));
            crc.update(entry);
            return new Summary(entries + 1, (int) crc.getValue());
        }
    }

    TransactionIndex(Disk disk, SharedFile file, Summary summary) {
        this.disk = disk;
        this.summary = summary;
        entries = new IndexFile(file, AbortedTransaction.ENTRY_BYTES, summary.entries);
        hasFile = summary.entries > 0;
    }

    public boolean isEmpty() {
        return summary.entries == 0;
    }

    public void add(AbortedTransaction aborted) {
        entries.add(aborted.encode());
        summary = summary.plus(aborted.encode());
    }

    /**
     * Adds to {@code found} the transactions that overlap a range of offsets.
     *
     * @return whether it is certain that no later segment has one
     */
    public boolean collect(long offset, long endOffset, List<AbortedTransaction> found) throws IOException {
        for (int next = countEndedBefore(offset); next < summary.entries; next += BLOCK_ENTRIES) {
            ByteBuffer block = entries.read(next, Math.min(BLOCK_ENTRIES, summary.entries - next));
            while (block.hasRemaining()) {
                AbortedTransaction aborted = AbortedTransaction.decode(block);
                if (aborted.firstOffset() < endOffset) {
                    found.add(aborted);
                }
                if (aborted.lastStableOffset() >= endOffset) {
                    return true;
                }
            }
        }
        return false;
    }

    Summary summary() {
        return summary;
    }

    IndexFile entries() {
        return entries;
    }

    void write() throws IOException {
        if (entries.hasUnwritten() && !hasFile) {
            disk.create(entries.file().path()).close();
            hasFile = true;
        }
        entries.write();
    }

    private int countEndedBefore(long offset) throws IOException {
        ByteBuffer newest = entries.last();
        if (newest == null || AbortedTransaction.decode(newest.duplicate()).lastOffset() < offset) {
            return summary.entries; // The usual case for a caught-up consumer.
        }
        return entries.countBelow(entry -> AbortedTransaction.decode(entry).lastOffset(), offset);
    }
}
