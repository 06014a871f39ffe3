package io.brooklet.storage.verify;

import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.log.Checkpoint;
import io.brooklet.storage.segment.AbortedTransaction;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.storage.segment.SegmentSummary;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.batch.TransactionMarker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out how an interrupted transaction ended, from the transaction indexes, the checkpoint and the coordinator's log. */
final class TransactionEvidence {
    private final LogCheck check;
    private final InterruptedTransactions transactions;
    private final CoordinatorLog coordinator;
    private final Map<Long, List<AbortedTransaction>> abortedByProducer = new HashMap<>();

    /** From here to the recovery point, every transaction index matches the checkpoint, so no abort is unlisted. */
    private long indexedFromOffset;

    /** What the lost batches did to the transaction. */
    enum Finding {
        COMMITTED,
        ABORTED,
        /** Its outcome is the same without them. */
        UNAFFECTED,
        UNKNOWN
    }

    TransactionEvidence(LogCheck check, InterruptedTransactions transactions, CoordinatorLog coordinator)
            throws IOException {
        this.check = check;
        this.transactions = transactions;
        this.coordinator = coordinator;
        if (check.checkpoint != null && !transactions.all().isEmpty()) {
            for (SegmentSummary segment : check.checkpoint.segments()) {
                readIndex(segment);
            }
        }
    }

    Finding about(InterruptedTransactions.Interrupted transaction) throws IOException {
        Finding finding = fromIndexes(transaction);
        return finding != Finding.UNKNOWN ? finding : fromCoordinator(transaction);
    }

    /** The transaction index's entry for the batch, if it has one. */
    @Nullable
    AbortedTransaction abortOf(RecordBatch batch) {
        return abortedByProducer.getOrDefault(batch.producerId(), List.of()).stream()
                .filter(aborted -> aborted.covers(batch))
                .findFirst()
                .orElse(null);
    }

    private void readIndex(SegmentSummary segment) throws IOException {
        Path file = SegmentFile.TRANSACTION_INDEX.in(check.folder, segment.baseOffset());
        if (!segment.aborts().describes(check.disk, file)) {
            indexedFromOffset = segment.nextOffset();
        } else if (segment.aborts().entries() > 0) {
            ByteBuffer entries = WholeFiles.read(check.disk, file);
            for (int left = segment.aborts().entries(); left > 0; left--) {
                AbortedTransaction aborted = AbortedTransaction.decode(entries);
                abortedByProducer
                        .computeIfAbsent(aborted.producerId(), first -> new ArrayList<>())
                        .add(aborted);
            }
        }
    }

    private Finding fromIndexes(InterruptedTransactions.Interrupted transaction) {
        RecordBatch last = transaction.last();
        AbortedTransaction aborted = abortOf(last);
        if (aborted != null) {
            return aborted.lastOffset() < transaction.nextOffset() ? Finding.ABORTED : Finding.UNAFFECTED;
        }
        Checkpoint checkpoint = check.checkpoint;
        if (checkpoint == null || last.baseOffset() < indexedFromOffset) {
            return Finding.UNKNOWN;
        }
        if (!wasCommitted(last, checkpoint)) {
            // It was still open at the recovery point, and only a loss beyond that can have taken its marker.
            return check.lostRanges.stream()
                            .anyMatch(
                                    range -> transaction.spans(range) && range.endOffset() > checkpoint.recoveryPoint())
                    ? Finding.UNKNOWN
                    : Finding.UNAFFECTED;
        }
        RecordBatch next = transaction.next();
        if (next == null || !wasCommitted(next, checkpoint)) {
            return Finding.COMMITTED;
        }
        if (next.isControl()) {
            TransactionMarker marker = transaction.nextMarker();
            return marker != null && marker.commit() ? Finding.UNAFFECTED : Finding.COMMITTED;
        }
        return next.producerEpoch() > last.producerEpoch() ? Finding.COMMITTED : Finding.UNAFFECTED;
    }

    /** Whether the batch's transaction had ended by the recovery point, and is in no index. */
    private boolean wasCommitted(RecordBatch batch, Checkpoint checkpoint) {
        return batch.baseOffset() < checkpoint.recoveryPoint()
                && abortOf(batch) == null
                && checkpoint.producers().stream()
                        .noneMatch(producer -> producer.id() == batch.producerId()
                                && producer.hasOpenTransaction()
                                && producer.transactionStart() <= batch.baseOffset());
    }

    /** The coordinator's log has no offsets, so its transactions are matched with the markers by their order. */
    private Finding fromCoordinator(InterruptedTransactions.Interrupted transaction) throws IOException {
        CoordinatorLog.Outcomes decided = coordinator.outcomesOf(transaction.producer());
        if (decided == null) {
            return Finding.UNKNOWN;
        }
        if (decided.onePerEpoch() && decided.commits().size() <= 1) {
            RecordBatch next = transaction.next();
            boolean goesOn = next != null
                    && next.producerEpoch() <= transaction.last().producerEpoch() + (next.isControl() ? 1 : 0);
            return goesOn || decided.commits().isEmpty()
                    ? Finding.UNAFFECTED
                    : findingOf(decided.commits().get(0));
        }
        List<Boolean> marked = transactions.commitsOf(transaction.producer());
        if (check.lostRanges.size() > 1 || !hasAllButTheLostRange()) {
            return Finding.UNKNOWN;
        }
        if (decided.commits().equals(marked)) {
            return Finding.UNAFFECTED;
        }
        var others = new ArrayList<>(decided.commits());
        if (transaction.markersBefore() >= others.size()) {
            return Finding.UNKNOWN;
        }
        boolean committed = others.remove(transaction.markersBefore());
        return others.equals(marked) ? findingOf(committed) : Finding.UNKNOWN;
    }

    /** Retention and compaction take markers away too. */
    private boolean hasAllButTheLostRange() {
        LostRange lost = check.lostRanges.get(0);
        long endOffset = check.segmentChecks.lastEntry().getValue().nextOffset;
        return check.recordCount()
                == endOffset - Math.max(0, Math.min(lost.endOffset(), endOffset) - lost.firstOffset());
    }

    private static Finding findingOf(boolean committed) {
        return committed ? Finding.COMMITTED : Finding.ABORTED;
    }
}
