package io.brooklet.admin.inspect;

import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogRead;
import io.brooklet.storage.producer.ProducerState;
import io.brooklet.wire.batch.RecordBatch;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether each batch of a read is in an open, committed or aborted transaction. {@code openSince} has the first
 * offset of each producer's open one.
 */
record TransactionOutcomes(Map<Long, Long> openSince) {
    /** Must come before the read, so that a transaction which is aborted meanwhile is never taken for committed. */
    static TransactionOutcomes before(Log log) {
        var openSince = new HashMap<Long, Long>();
        if (log.firstUnstableOffset() != Long.MAX_VALUE) {
            log.producers().stream()
                    .filter(producer -> producer.transactionStart() != ProducerState.NO_TRANSACTION)
                    .forEach(producer -> openSince.put(producer.id(), producer.transactionStart()));
        }
        return new TransactionOutcomes(openSince);
    }

    @Nullable
    String of(RecordBatch header, LogRead read) {
        if (!header.isTransactional()) {
            return null;
        }
        if (read.aborted().stream().anyMatch(aborted -> aborted.covers(header))) {
            return "aborted";
        }
        return header.baseOffset() >= openSince.getOrDefault(header.producerId(), Long.MAX_VALUE)
                ? "open"
                : "committed";
    }
}
