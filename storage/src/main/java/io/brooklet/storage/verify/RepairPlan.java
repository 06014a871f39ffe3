package io.brooklet.storage.verify;

import io.brooklet.storage.producer.ProducerState;
import io.brooklet.storage.remote.RemoteCatalog;
import io.brooklet.storage.segment.AbortedTransaction;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TransactionMarker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * A plan to repair a log: the transaction markers to write in place of lost ones, and the risks that consumers will
 * afterwards see records that they should not. Making a plan changes nothing.
 */
public final class RepairPlan {
    final LogCheck check;

    private final boolean commitsUnknown;
    private final NavigableMap<Long, RecordBatch> markers = new TreeMap<>();
    private final List<String> restored = new ArrayList<>();
    private final List<String> risks = new ArrayList<>();

    private RepairPlan(LogCheck check, boolean commitsUnknown) {
        this.check = check;
        this.commitsUnknown = commitsUnknown;
    }

    /**
     * Plans the repair of a log that has been checked.
     *
     * @param compacted whether a record stands for its key's value, so that losing one brings back the one before
     * @param commitsUnknown whether a transaction whose outcome cannot be found is committed, and not aborted
     */
    public static RepairPlan of(LogCheck check, CoordinatorLog coordinator, boolean compacted, boolean commitsUnknown)
            throws IOException {
        var plan = new RepairPlan(check, commitsUnknown);
        plan.planMarkers(coordinator);
        if (compacted) {
            plan.findLostValues();
        }
        if (check.hasDamagedCheckpoint) {
            plan.risks.add(
                    "The checkpoint held the log's start offset, so records that DeleteRecords removed from the first segment would show again.");
        }
        if (check.hasDamagedCatalog) {
            plan.risks.add("The log would lose its remote segments. To keep them, take the " + RemoteCatalog.FILE_NAME
                    + " that brooklet rebuild makes.");
        }
        return plan;
    }

    /** A sentence for each marker that it writes again. */
    public List<String> restored() {
        return List.copyOf(restored);
    }

    /** A sentence for each thing that could go wrong, apart from the loss of the damaged records themselves. */
    public List<String> risks() {
        return List.copyOf(risks);
    }

    /** In the order of their offsets. */
    Collection<RecordBatch> markersIn(LostRange range) {
        return range.endOffset() <= range.firstOffset()
                ? List.of()
                : markers.subMap(range.firstOffset(), range.endOffset()).values();
    }

    /** Markers whose exact offsets are known take those first, and guessed ones come last. */
    private void planMarkers(CoordinatorLog coordinator) throws IOException {
        var transactions = InterruptedTransactions.in(check);
        var evidence = new TransactionEvidence(check, transactions, coordinator);
        var unplaced = new LinkedHashMap<InterruptedTransactions.Interrupted, Boolean>();
        var unknown = new ArrayList<InterruptedTransactions.Interrupted>();
        for (InterruptedTransactions.Interrupted transaction : transactions.all()) {
            TransactionEvidence.Finding finding = evidence.about(transaction);
            AbortedTransaction indexed = evidence.abortOf(transaction.last());
            if (finding == TransactionEvidence.Finding.UNKNOWN) {
                unknown.add(transaction);
            } else if (finding == TransactionEvidence.Finding.ABORTED
                    && indexed != null
                    && isLost(indexed.lastOffset())) {
                addMarker(transaction, false, indexed.lastOffset());
            } else if (finding != TransactionEvidence.Finding.UNAFFECTED) {
                unplaced.put(transaction, finding == TransactionEvidence.Finding.COMMITTED);
            }
        }
        unplaced.forEach((transaction, commit) -> {
            if (!addMarkerWhereFree(transaction, commit)) {
                risks.add(
                        describe(transaction) + " was " + (commit ? "committed" : "aborted")
                                + ", and no offset is free for its marker. It would share the outcome of that producer's next one.");
            }
        });
        for (InterruptedTransactions.Interrupted transaction : unknown) {
            if (addMarkerWhereFree(transaction, commitsUnknown)) {
                risks.add(describe(transaction)
                        + " may have lost its marker, and neither the transaction index nor the coordinator's log has its outcome. It would be "
                        + (commitsUnknown ? "committed." : "aborted."));
            } else {
                risks.add(describe(transaction)
                        + " may have lost its marker. It would share the outcome of that producer's next one.");
            }
        }
    }

    private boolean isLost(long offset) {
        return check.lostRanges.stream().anyMatch(range -> range.contains(offset));
    }

    private boolean addMarkerWhereFree(InterruptedTransactions.Interrupted transaction, boolean commit) {
        for (LostRange range : check.lostRanges) {
            for (long offset = range.firstOffset(); transaction.spans(range) && range.contains(offset); offset++) {
                if (!markers.containsKey(offset)) {
                    addMarker(transaction, commit, offset);
                    return true;
                }
            }
        }
        return false;
    }

    /** If it was the producer's last batch, the checkpoint still has the epoch that it raised, which fences the old one. */
    private void addMarker(InterruptedTransactions.Interrupted transaction, boolean commit, long offset) {
        RecordBatch last = transaction.last();
        var marker = new TransactionMarker(last.producerId(), last.producerEpoch(), commit, 0);
        if (check.checkpoint != null && transaction.next() == null) {
            for (ProducerState producer : check.checkpoint.producers()) {
                if (producer.id() == last.producerId() && producer.lastOffset() >= offset) {
                    marker = new TransactionMarker(
                            producer.id(),
                            producer.epoch(),
                            commit,
                            Math.max(0, producer.lastMarker().coordinatorEpoch()));
                }
            }
        }
        RecordBatch batch = marker.toBatch(last.maxTimestampMs());
        batch.place(offset, last.leaderEpoch());
        markers.put(offset, batch);
        restored.add("Wrote " + (commit ? "a commit" : "an abort") + " marker for producer " + last.producerId()
                + " at offset " + offset + ".");
    }

    /** A loss matters unless it was all markers, or no record comes before it. */
    private void findLostValues() {
        long firstOffset = check.segmentChecks.values().stream()
                .mapToLong(scan -> scan.firstOffset)
                .min()
                .orElse(Long.MAX_VALUE);
        for (LostRange range : check.lostRanges) {
            Collection<RecordBatch> inside = markersIn(range);
            int markerBytes = inside.stream().mapToInt(RecordBatch::sizeBytes).sum();
            boolean allMarkers = inside.size() >= range.endOffset() - range.firstOffset()
                    || (markerBytes > 0 && markerBytes == range.end() - range.start());
            if (!allMarkers && firstOffset < range.firstOffset()) {
                risks.add(
                        "The log is compacted, and "
                                + LostRange.describe(
                                        range.firstOffset(),
                                        range.endOffset() == Long.MAX_VALUE ? 0 : range.endOffset())
                                + " may have held a tombstone or a newer value. A deleted or older value of that key would show again.");
            }
        }
    }

    private static String describe(InterruptedTransactions.Interrupted transaction) {
        return "The transaction of producer " + transaction.last().producerId() + " that reaches offset "
                + transaction.last().lastOffset();
    }
}
