package io.brooklet.admin.inspect;

/**
 * Limits the work of one search request. It counts bytes and not time, so that the result does not depend on the
 * machine.
 */
final class SearchBudget {
    private static final long MAX_WORK_BYTES = 128 << 20;
    private static final long SMALL_WORK_BYTES = 16 << 20;
    private static final long MAX_KEPT_CHARS = 16 << 20;

    /** What finding a batch, and decoding a record, cost beside their bytes. */
    private static final int READ_COST_BYTES = 4096;

    private static final int RECORD_COST_BYTES = 256;

    private final long maxKeptChars;
    private long workBytes;
    private long keptChars;
    private long records;

    /** One node holds what all have kept, so they share that limit. */
    SearchBudget(int nodes) {
        maxKeptChars = MAX_KEPT_CHARS / nodes;
    }

    boolean isSpent() {
        return workBytes >= MAX_WORK_BYTES || isFull();
    }

    boolean isSmall() {
        return workBytes < SMALL_WORK_BYTES;
    }

    long records() {
        return records;
    }

    void read(int sizeBytes) {
        workBytes += READ_COST_BYTES + sizeBytes;
    }

    void decoded(int sizeBytes) {
        workBytes += RECORD_COST_BYTES + (long) sizeBytes;
    }

    void examined() {
        records++;
    }

    /** Whether no more may be kept. */
    boolean isFull() {
        return keptChars >= maxKeptChars;
    }

    void kept(FoundRecord record) {
        keptChars += record.weight();
    }

    void dropped(FoundRecord record) {
        keptChars -= record.weight();
    }
}
