package io.brooklet.cluster.raft;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/**
 * The CRC-32C of Ratis's log entries, by the processor's instruction. The build puts it in the place of Ratis's own class, which
 * works the same sum out from tables and took an eighth of a busy node's time.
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
