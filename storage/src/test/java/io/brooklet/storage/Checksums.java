package io.brooklet.storage;

import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.legacy.LegacyMessage;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** Makes checksums fit altered bytes, so that a fuzzer reaches the code behind them. */
public final class Checksums {
    private Checksums() {}

    /** Repairs batches and messages of any format, as far as their lengths lead from one to the next. */
    public static void repairEntries(ByteBuffer entries) {
        int start = 0;
        while (entries.limit() - start >= LegacyMessage.MIN_BYTES) {
            long sizeBytes = RecordBatch.claimedSizeAt(entries, start);
            if (sizeBytes < LegacyMessage.MIN_BYTES || sizeBytes > entries.limit() - start) {
                return;
            }
            ByteBuffer entry = entries.slice(start, (int) sizeBytes);
            if (LegacyMessage.startsAt(entry)) {
                repairBefore(LegacyMessage.CHECKSUMMED_FROM, entry, new CRC32());
            } else {
                repairBefore(RecordBatch.CHECKSUMMED_FROM, entry, new CRC32C());
            }
            start += entry.limit();
        }
    }

    public static void repairSnapshot(ByteBuffer file) {
        repairBefore(Short.BYTES + Integer.BYTES, file, new CRC32C());
    }

    public static void repairCheckpoint(ByteBuffer file) {
        int bodyBytes = file.limit() - Integer.BYTES;
        if (bodyBytes >= 0) {
            file.putInt(bodyBytes, of(file.slice(0, bodyBytes), new CRC32C()));
        }
    }

    private static void repairBefore(int from, ByteBuffer bytes, Checksum kind) {
        if (bytes.limit() >= from) {
            bytes.putInt(from - Integer.BYTES, of(bytes.slice(from, bytes.limit() - from), kind));
        }
    }

    private static int of(ByteBuffer bytes, Checksum kind) {
        kind.update(bytes);
        return (int) kind.getValue();
    }
}
