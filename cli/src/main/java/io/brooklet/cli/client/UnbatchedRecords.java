package io.brooklet.cli.client;

import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Picks the records that must not share a batch. A broker refuses a batch as a whole, and the producer answers "too large" by
 * splitting the batch and sending it again. It cannot part a short record from a long one, so it goes on until its stack overflows.
 */
final class UnbatchedRecords {
    /** Sizes as {@link RecordLimits#sizeOf} gives them. A short record fits in the room that the producer leaves beside a long one. */
    private static final int SHORT_BYTES = 100;

    private static final int LONG_BYTES = 2 * SHORT_BYTES;

    private final RecordLimits limits;
    private final boolean limitIsKnown;
    private long safeBytes;
    private boolean anyStored;
    private boolean keylessStored;
    private boolean shortUnsettled;
    private boolean longUnsettled;

    UnbatchedRecords(RecordLimits limits) {
        this.limits = limits;
        limitIsKnown = limits.safeBatchBytes().isPresent();
        safeBytes = limits.safeBatchBytes().orElse(0);
    }

    /** Whether the broker may refuse it, judging by the limits and by what it has stored. A compacted topic needs keys. */
    boolean mayBeRefused(ProducerRecord<byte[], byte[]> record, long sizeBytes) {
        return !anyStored
                || sizeBytes > safeBytes
                || (record.key() == null && !keylessStored)
                || (record.timestamp() != null && !limits.isSafe(record.timestamp()));
    }

    /** Where the limit is hidden, a long record that fits alone may not fit with a short one. */
    boolean clashesWithUnsettled(long sizeBytes) {
        return !limitIsKnown
                && ((sizeBytes < SHORT_BYTES && longUnsettled) || (sizeBytes > LONG_BYTES && shortUnsettled));
    }

    void sent(long sizeBytes) {
        shortUnsettled |= sizeBytes < SHORT_BYTES;
        longUnsettled |= sizeBytes > LONG_BYTES;
    }

    void settled() {
        shortUnsettled = false;
        longUnsettled = false;
    }

    void storedAlone(ProducerRecord<byte[], byte[]> record, long sizeBytes) {
        anyStored = true;
        keylessStored |= record.key() == null;
        if (!limitIsKnown) {
            safeBytes = Math.max(safeBytes, sizeBytes);
        }
    }
}
