package io.brooklet.storage.segment;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code .timeindex} file: the largest timestamp so far, and the last offset, relative to the segment's base, of the
 * batch that has it. Both only rise, however the records' own timestamps move.
 */
public record TimeIndex(long baseOffset, IndexFile entries) {
    public static final int ENTRY_BYTES = 12;

    public record Entry(long timestampMs, long lastOffset) {
        public static Entry decode(long baseOffset, ByteBuffer bytes) {
            return new Entry(bytes.getLong(0), baseOffset + bytes.getInt(Long.BYTES));
        }
    }

    /** The entries for a range of offsets. Needs the log's lock. */
    public List<Entry> between(long offset, long endOffset) throws IOException {
        return entries.between(bytes -> Entry.decode(baseOffset, bytes).lastOffset, offset, endOffset).stream()
                .map(bytes -> Entry.decode(baseOffset, bytes))
                .toList();
    }

    void add(long timestampMs, long lastOffset) {
        int relativeOffset = Math.toIntExact(lastOffset - baseOffset);
        entries.add(ByteBuffer.allocate(ENTRY_BYTES)
                .putLong(timestampMs)
                .putInt(relativeOffset)
                .flip());
    }

    /** The last entry up to whose offset every record is older than the timestamp. */
    @Nullable
    Entry before(long timestampMs) throws IOException {
        ByteBuffer found = entries.lastMatching(bytes -> bytes.getLong(0) < timestampMs);
        return found == null ? null : Entry.decode(baseOffset, found);
    }
}
