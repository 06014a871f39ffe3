package io.brooklet.cli.client;

import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Decides which records must be sent in a batch of their own. A broker rejects a batch as a whole, and the producer
 * handles MESSAGE_TOO_LARGE by splitting the batch and retrying. It cannot separate a short record from a long one, so
 * it retries until its stack overflows.
 */
final class BatchIsolation {
    /** Sizes as {@link RecordLimits#sizeOf} gives them. A short record fits in the room that the producer leaves beside a long one. */
    private static final int SHORT_BYTES = 100;

    private static final int LONG_BYTES = 2 * SHORT_BYTES;

    private final RecordLimits limits;
    private final boolean limitIsKnown;
    private long safeBytes;
    private boolean anyStored;
    private boolean keylessStored;
    private boolean shortInFlight;
    private boolean longInFlight;

    BatchIsolation(RecordLimits limits) {
        this.limits = limits;
        limitIsKnown = limits.safeBatchBytes().isPresent();
        safeBytes = limits.safeBatchBytes().orElse(0);
    }

    /** Judges by the limits and by what the broker has accepted so far. A compacted topic rejects null keys. */
    boolean mayBeRejected(ProducerRecord<byte[], byte[]> record, long sizeBytes) {
        return !anyStored
                || sizeBytes > safeBytes
                || (record.key() == null && !keylessStored)
                || (record.timestamp() != null && !limits.isSafe(record.timestamp()));
    }

    /** If the limit is unknown, a long record that fits alone may not fit in a batch with a short one. */
    boolean clashesWithInFlight(long sizeBytes) {
        return !limitIsKnown
                && ((sizeBytes < SHORT_BYTES && longInFlight) || (sizeBytes > LONG_BYTES && shortInFlight));
    }

    void sent(long sizeBytes) {
        shortInFlight |= sizeBytes < SHORT_BYTES;
        longInFlight |= sizeBytes > LONG_BYTES;
    }

    void allAcknowledged() {
        shortInFlight = false;
        longInFlight = false;
    }

    void storedAlone(ProducerRecord<byte[], byte[]> record, long sizeBytes) {
        anyStored = true;
        keylessStored |= record.key() == null;
        if (!limitIsKnown) {
            safeBytes = Math.max(safeBytes, sizeBytes);
        }
    }
}
