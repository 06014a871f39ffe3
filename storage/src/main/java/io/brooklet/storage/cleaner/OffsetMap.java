package io.brooklet.storage.cleaner;

import io.brooklet.wire.batch.RecordCursor;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The cleaner's map from each key to its latest offset, within a memory budget. It stores whole keys, so a hash
 * collision cannot make one key supersede another.
 */
final class OffsetMap {
    private static final int CHUNK_BITS = 16;
    private static final int CHUNK_BYTES = 1 << CHUNK_BITS;
    private static final int MAX_CHUNKS = (1 << (Integer.SIZE - 1 - CHUNK_BITS)) - 1;

    /** An entry is its key's length, its offset's distance from the first, and the key. */
    private static final int ENTRY_HEADER_BYTES = 2 * Integer.BYTES;

    private static final int FIRST_SLOTS = 64;

    private final long budgetBytes;
    private final long seed;
    private final int maxOffsets;
    private final List<ByteBuffer> chunks = new ArrayList<>();

    /** The offsets that are some key's highest. Records in the mapped range are judged by it, with no lookup. */
    private final BitSet highest = new BitSet();

    /** Open addressing. A slot is 0, or a key's hash above its entry's address plus one. */
    private long[] slots = new long[FIRST_SLOTS];

    private long chunkBytes;
    private int keys;
    private long firstOffset = Long.MAX_VALUE;
    private byte[] key = new byte[0];
    private int keySize;
    private int keyHash;

    /** A tenth of the budget is for the set of offsets. */
    OffsetMap(long budgetBytes, long seed) {
        this.budgetBytes = budgetBytes - budgetBytes / 10;
        this.seed = seed;
        maxOffsets = (int) Math.max(1, Math.min(Integer.MAX_VALUE, budgetBytes / 10 * Byte.SIZE / 2));
    }

    /** Maps the cursor's record, or returns false if there is no room. The first record always fits. */
    boolean put(RecordCursor record) {
        firstOffset = Math.min(firstOffset, record.offset());
        if (record.offset() - firstOffset >= maxOffsets) {
            return false;
        }
        int distance = (int) (record.offset() - firstOffset);
        loadKey(record);
        long slot = slots[find()];
        if (slot != 0) {
            ByteBuffer chunk = chunkOf(slot);
            highest.clear(chunk.getInt(positionOf(slot) + Integer.BYTES));
            chunk.putInt(positionOf(slot) + Integer.BYTES, distance);
        } else if (!insert(distance)) {
            return false;
        }
        highest.set(distance);
        return true;
    }

    /** Whether a record, not past the last one mapped, has a successor in the map. */
    boolean supersedes(RecordCursor record) {
        if (record.offset() >= firstOffset) {
            return !highest.get((int) (record.offset() - firstOffset));
        }
        if (keys == 0) {
            return false;
        }
        loadKey(record);
        return slots[find()] != 0;
    }

    /** Whether the map can tell, from the offsets alone, that no record in a mapped range has to stay. */
    boolean supersedesAll(long baseOffset, long lastOffset) {
        if (baseOffset < firstOffset || lastOffset - firstOffset >= maxOffsets) {
            return false;
        }
        for (int distance = (int) (baseOffset - firstOffset); distance <= lastOffset - firstOffset; distance++) {
            if (highest.get(distance)) {
                return false;
            }
        }
        return true;
    }

    private void loadKey(RecordCursor record) {
        keySize = record.keySizeBytes();
        if (key.length < keySize) {
            key = new byte[keySize];
        }
        record.copyKey(key);
        long hash = seed;
        for (int i = 0; i < keySize; i++) {
            hash = (hash ^ key[i]) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 29;
        }
        keyHash = (int) (hash >>> Integer.SIZE);
    }

    /** The index of the loaded key's slot, or of the free one where it belongs. */
    private int find() {
        int index = keyHash & (slots.length - 1);
        while (slots[index] != 0 && !(hashOf(slots[index]) == keyHash && holdsKey(slots[index]))) {
            index = (index + 1) & (slots.length - 1);
        }
        return index;
    }

    @SuppressWarnings("ByteBufferBackingArray") // The chunks were allocated here.
    private boolean holdsKey(long slot) {
        ByteBuffer chunk = chunkOf(slot);
        int start = positionOf(slot) + ENTRY_HEADER_BYTES;
        return Arrays.equals(chunk.array(), start, start + chunk.getInt(positionOf(slot)), key, 0, keySize);
    }

    private boolean insert(int distance) {
        if (keys >= slots.length / 4 * 3 && !growSlots()) {
            return false;
        }
        int entryBytes = ENTRY_HEADER_BYTES + keySize;
        if ((chunks.isEmpty() || chunks.get(chunks.size() - 1).remaining() < entryBytes) && !addChunk(entryBytes)) {
            return false;
        }
        ByteBuffer chunk = chunks.get(chunks.size() - 1);
        int address = ((chunks.size() - 1) << CHUNK_BITS) + chunk.position();
        slots[find()] = ((long) keyHash << Integer.SIZE) | (address + 1);
        chunk.putInt(keySize).putInt(distance).put(key, 0, keySize);
        keys++;
        return true;
    }

    /** A key that is larger than a chunk gets one of its own. */
    private boolean addChunk(int entryBytes) {
        int sizeBytes = (int) Math.max(entryBytes, Math.min(CHUNK_BYTES, budgetBytes / 4));
        if (keys > 0 && (chunks.size() == MAX_CHUNKS || !affords(sizeBytes))) {
            return false;
        }
        chunks.add(ByteBuffer.allocate(sizeBytes));
        chunkBytes += sizeBytes;
        return true;
    }

    private boolean growSlots() {
        if (!affords(2L * slots.length * Long.BYTES)) {
            return false;
        }
        long[] grown = new long[2 * slots.length];
        for (long slot : slots) {
            int index = hashOf(slot) & (grown.length - 1);
            while (slot != 0 && grown[index] != 0) {
                index = (index + 1) & (grown.length - 1);
            }
            grown[index] |= slot;
        }
        slots = grown;
        return true;
    }

    private boolean affords(long moreBytes) {
        return chunkBytes + (long) slots.length * Long.BYTES + moreBytes <= budgetBytes;
    }

    private ByteBuffer chunkOf(long slot) {
        return chunks.get(((int) slot - 1) >>> CHUNK_BITS);
    }

    private static int positionOf(long slot) {
        return ((int) slot - 1) & (CHUNK_BYTES - 1);
    }

    private static int hashOf(long slot) {
        return (int) (slot >>> Integer.SIZE);
    }
}
