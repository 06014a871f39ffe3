package io.brooklet.storage.segment;

import io.brooklet.storage.disk.SharedFile;
import java.io.IOException;

/**
 * The part of a segment that an earlier run wrote. A start does not read it, so its checksums are verified when it is
 * first fetched. One range is remembered as sound, which suits a consumer that reads in order.
 */
final class InheritedBytes {
    private final SharedFile file;
    private final int sizeBytes;
    private int soundStart;
    private int soundEnd;

    InheritedBytes(SharedFile file, int sizeBytes) {
        this.file = file;
        this.sizeBytes = sizeBytes;
    }

    /** Both positions lie between batches. */
    void verify(int start, int end) throws IOException {
        boolean adjoins = start >= soundStart && start <= soundEnd;
        int from = adjoins ? soundEnd : start;
        int to = Math.min(end, sizeBytes);
        if (from < to) {
            var scanner = new BatchScanner(file, from, to, BatchScanner.BULK_BYTES);
            while (scanner.next()) {
                scanner.verifyChecksum();
            }
            soundStart = adjoins ? soundStart : start;
            soundEnd = to;
        }
    }
}
