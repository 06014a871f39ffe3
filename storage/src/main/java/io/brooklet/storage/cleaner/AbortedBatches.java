package io.brooklet.storage.cleaner;

import io.brooklet.storage.log.LogRewriter;
import io.brooklet.storage.segment.AbortedTransaction;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Tells the cleaner which batches belong to aborted transactions. It loads one window of offsets at a time. */
final class AbortedBatches {
    private static final int WINDOW_OFFSETS = 10_000;

    private final LogRewriter log;
    private final Map<Long, NavigableMap<Long, AbortedTransaction>> byProducerAndMarker = new HashMap<>();
    private long windowStart;
    private long windowEnd;

    AbortedBatches(LogRewriter log) {
        this.log = log;
    }

    /** The aborted transaction that the batch is part of, or that it ends. */
    @Nullable
    AbortedTransaction around(RecordBatch batch) throws IOException {
        if (!batch.isTransactional()) {
            return null;
        }
        long offset = batch.baseOffset();
        if (offset < windowStart || offset >= windowEnd) {
            load(offset);
        }
        Map.Entry<Long, AbortedTransaction> next = byProducerAndMarker
                .getOrDefault(batch.producerId(), Collections.emptyNavigableMap())
                .ceilingEntry(offset);
        return next != null && next.getValue().covers(batch) ? next.getValue() : null;
    }

    private void load(long offset) throws IOException {
        windowStart = offset;
        windowEnd = offset + WINDOW_OFFSETS;
        byProducerAndMarker.clear();
        for (AbortedTransaction aborted : log.abortedBetween(windowStart, windowEnd)) {
            byProducerAndMarker
                    .computeIfAbsent(aborted.producerId(), id -> new TreeMap<>())
                    .put(aborted.lastOffset(), aborted);
        }
    }
}
