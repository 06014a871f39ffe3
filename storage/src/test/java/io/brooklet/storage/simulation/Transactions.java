package io.brooklet.storage.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.storage.log.Log;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TransactionMarker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** Which of the records that were sent belong to transactions, and what follows from their markers. */
final class Transactions {
    private final Map<LogRecord, Long> producers = new HashMap<>();
    private final Map<LogRecord, TransactionMarker> markers = new HashMap<>();

    void note(RecordBatch batch) {
        for (LogRecord record : batch.records()) {
            if (batch.isControl()) {
                markers.put(record, TransactionMarker.of(batch));
            } else if (batch.isTransactional()) {
                producers.put(record, batch.producerId());
            } else {
                producers.remove(record);
            }
        }
    }

    boolean isMarker(LogRecord record) {
        return markers.containsKey(record);
    }

    /** Checks the log's last stable offset, and returns the committed records between its start and there. */
    List<LogRecord> check(Log log, List<LogRecord> sent) {
        var open = new HashMap<Long, List<LogRecord>>();
        var hidden = new HashSet<>(markers.keySet());
        for (LogRecord record : sent) {
            TransactionMarker marker = markers.get(record);
            if (producers.containsKey(record)) {
                open.computeIfAbsent(producers.get(record), id -> new ArrayList<>())
                        .add(record);
            } else if (marker != null) {
                List<LogRecord> ended = open.remove(marker.producerId());
                if (ended != null && !marker.commit()) {
                    hidden.addAll(ended);
                }
            }
        }
        List<Long> undecided = open.values().stream()
                .flatMap(List::stream)
                .map(LogRecord::offset)
                .sorted()
                .toList();
        long stableOffset = log.firstUnstableOffset();
        assertThat(stableOffset)
                .as("first unstable offset, which may pass only records that were deleted")
                .isBetween(
                        undecided.stream().findFirst().orElse(Long.MAX_VALUE),
                        undecided.stream()
                                .filter(offset -> offset >= log.startOffset())
                                .findFirst()
                                .orElse(Long.MAX_VALUE));
        return sent.stream()
                .filter(record -> record.offset() >= log.startOffset()
                        && record.offset() < stableOffset
                        && !hidden.contains(record))
                .toList();
    }
}
