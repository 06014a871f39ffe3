package io.brooklet.storage.segment;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code .index} file: for some batches, the last offset relative to the segment's base, and the batch's position. */
public record OffsetIndex(long baseOffset, IndexFile entries) {
    public static final int ENTRY_BYTES = 8;

    public record Entry(long lastOffset, int position) {
        public static Entry decode(long baseOffset, ByteBuffer bytes) {
            return new Entry(baseOffset + bytes.getInt(0), bytes.getInt(Integer.BYTES));
        }
    }

    /** The entries for a range of offsets. Needs the log's lock. */
    public List<Entry> between(long offset, long endOffset) throws IOException {
        return entries.between(bytes -> Entry.decode(baseOffset, bytes).lastOffset, offset, endOffset).stream()
                .map(bytes -> Entry.decode(baseOffset, bytes))
                .toList();
    }

    void add(long lastOffset, int position) {
        int relativeOffset = Math.toIntExact(lastOffset - baseOffset);
        entries.add(ByteBuffer.allocate(ENTRY_BYTES)
                .putInt(relativeOffset)
                .putInt(position)
                .flip());
    }

    @Nullable
    Entry atOrBeforeOffset(long offset) throws IOException {
        return decode(entries.lastMatching(bytes -> baseOffset + bytes.getInt(0) <= offset));
    }

    @Nullable
    Entry atOrBeforePosition(int position) throws IOException {
        return decode(entries.lastMatching(bytes -> bytes.getInt(Integer.BYTES) <= position));
    }

    private @Nullable Entry decode(@Nullable ByteBuffer bytes) {
        return bytes == null ? null : Entry.decode(baseOffset, bytes);
    }
}
