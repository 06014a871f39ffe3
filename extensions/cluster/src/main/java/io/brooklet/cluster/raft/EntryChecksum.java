package io.brooklet.cluster.raft;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/**
 * A hardware CRC-32C for Raft log entries. The build substitutes it for Ratis's own table-based class, which computes
 * the same checksum and used an eighth of a busy node's CPU time.
 */
public final class EntryChecksum implements Checksum {
    private final CRC32C sum = new CRC32C();

    @Override
    public void update(int value) {
        sum.update(value);
    }

    @Override
    public void update(byte[] bytes, int offset, int length) {
        sum.update(bytes, offset, length);
    }

    @Override
    public void update(ByteBuffer bytes) {
        sum.update(bytes);
    }

    @Override
    public long getValue() {
        return sum.getValue();
    }

    @Override
    public void reset() {
        sum.reset();
    }
}
