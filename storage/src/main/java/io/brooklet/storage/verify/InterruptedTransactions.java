package io.brooklet.storage.verify;

import io.brooklet.wire.ProducerEpoch;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TransactionMarker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Scans a corrupt log's valid batches for the transactions whose markers may be among the lost batches. */
final class InterruptedTransactions {
    private final List<LostRange> lostRanges;
    private final List<Interrupted> found = new ArrayList<>();
    private final Map<Long, RecordBatch> lastOfOpenTransaction = new HashMap<>();
    private final Map<ProducerEpoch, List<Boolean>> commitsByEpoch = new HashMap<>();
    private final Set<Long> producersWithBareMarkers = new HashSet<>();

    /**
     * A transaction that was open where batches were lost.
     *
     * @param last the header of its last batch before them
     * @param markersBefore how many good markers had ended transactions of the same epoch by then
     * @param next the header of its producer's first batch after them, if there is one
     * @param nextMarker that batch's marker, if it has one
     */
    record Interrupted(
            RecordBatch last,
            int markersBefore,
            @Nullable RecordBatch next,
            @Nullable TransactionMarker nextMarker) {
        ProducerEpoch producer() {
            return new ProducerEpoch(last.producerId(), last.producerEpoch());
        }

        long nextOffset() {
            return next == null ? Long.MAX_VALUE : next.baseOffset();
        }

        /** Whether its marker could have been there. */
        boolean spans(LostRange range) {
            return range.firstOffset() >= last.nextOffset() && range.firstOffset() < nextOffset();
        }
    }

    private InterruptedTransactions(List<LostRange> lostRanges) {
        this.lostRanges = lostRanges;
    }

    static InterruptedTransactions in(LogCheck check) throws IOException {
        var transactions = new InterruptedTransactions(check.lostRanges);
        if (check.hasLostBatches()) {
            check.forEachBatch(transactions::visit);
            transactions
                    .lastOfOpenTransaction
                    .values()
                    .forEach(last -> transactions.addIfInterrupted(last, null, null));
        }
        return transactions;
    }

    /** Those with the earliest end come first. */
    List<Interrupted> all() {
        return found;
    }

    /** Whether each valid marker of the epoch is a commit, in order. Null if a producer's marker ends no records. */
    @Nullable
    List<Boolean> commitsOf(ProducerEpoch producer) {
        return producersWithBareMarkers.contains(producer.id())
                ? null
                : commitsByEpoch.getOrDefault(producer, List.of());
    }

    private void visit(RecordBatch batch) {
        if (!batch.isTransactional()) {
            return;
        }
        TransactionMarker marker = TransactionMarker.of(batch);
        RecordBatch last = batch.isControl()
                ? lastOfOpenTransaction.remove(batch.producerId())
                : lastOfOpenTransaction.put(batch.producerId(), batch.copyHeader());
        if (last != null) {
            addIfInterrupted(last, batch.copyHeader(), marker);
        }
        if (last != null && marker != null) {
            commitsByEpoch
                    .computeIfAbsent(
                            new ProducerEpoch(last.producerId(), last.producerEpoch()), first -> new ArrayList<>())
                    .add(marker.commit());
        } else if (batch.isControl()) {
            producersWithBareMarkers.add(batch.producerId());
        }
    }

    private void addIfInterrupted(RecordBatch last, @Nullable RecordBatch next, @Nullable TransactionMarker marker) {
        int markersBefore = commitsByEpoch
                .getOrDefault(new ProducerEpoch(last.producerId(), last.producerEpoch()), List.of())
                .size();
        var candidate = new Interrupted(last, markersBefore, next, marker);
        if (lostRanges.stream().anyMatch(candidate::spans)) {
            found.add(candidate);
        }
    }
}
