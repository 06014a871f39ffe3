package io.brooklet.bench.trial;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;

/**
 * A fixed series of small records for one partition: every key once, then keys at random, so that the newest records
 * are scattered through the log. The last record replaces the one before it.
 */
final class Updates {
    private static final int KEY_BYTES = 16;
    private static final int VALUE_BYTES = 32;

    private final int[] keyAt;
    private final BitSet newest = new BitSet();

    Updates(int keys, int records) {
        SplittableRandom random = new SplittableRandom(1);
        keyAt = new int[records];
        for (int offset = 0; offset < records - 1; offset++) {
            keyAt[offset] = offset < keys ? offset : random.nextInt(keys);
        }
        keyAt[records - 1] = keyAt[records - 2];

        BitSet seen = new BitSet();
        for (int offset = records - 1; offset >= 0; offset--) {
            newest.set(offset, !seen.get(keyAt[offset]));
            seen.set(keyAt[offset]);
        }
    }

    int records() {
        return keyAt.length;
    }

    int keys() {
        return newest.cardinality();
    }

    byte[] key(int offset) {
        return ByteBuffer.allocate(KEY_BYTES).putInt(keyAt[offset]).array();
    }

    byte[] value(int offset) {
        return ByteBuffer.allocate(VALUE_BYTES).putInt(offset).array();
    }

    /** Fails unless this is a record that was written, and the newest of its key. */
    void requireNewest(int offset, byte[] key, byte[] value) {
        if (!newest.get(offset) || !Arrays.equals(key, key(offset)) || !Arrays.equals(value, value(offset))) {
            throw new IllegalStateException("Offset " + offset + " does not hold the newest record of a key.");
        }
    }
}
