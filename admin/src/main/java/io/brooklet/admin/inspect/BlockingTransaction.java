package io.brooklet.admin.inspect;

import io.brooklet.broker.partition.Partition;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Finds the open transaction that keeps a {@code read_committed} consumer from going on. */
public final class BlockingTransaction {
    private static final int MAX_SKIPPED_BATCHES = 100;

    private BlockingTransaction() {}

    /**
     * The id of the transaction's producer, or null if a consumer at the offset has something to read, or is past the last
     * stable offset and so does not wait for transactions.
     */
    public static @Nullable Long producerAt(Partition partition, long offset) throws IOException {
        Partition.Offsets offsets = partition.offsets();
        if (offsets.lastStable() == offsets.highWatermark() || offset > offsets.lastStable()) {
            return null;
        }
        var headers = new BatchHeaders(partition);
        long next = offset;
        // Markers and aborted records may lie between the last record that it got and the transaction.
        for (int skipped = 0; skipped <= MAX_SKIPPED_BATCHES; skipped++) {
            BatchHeaders.Found batch = headers.at(next);
            if (batch == null) {
                return null;
            }
            if (!batch.header().isControl() && !"aborted".equals(batch.transaction())) {
                return "open".equals(batch.transaction()) ? batch.header().producerId() : null;
            }
            next = batch.header().nextOffset();
        }
        return null;
    }
}
