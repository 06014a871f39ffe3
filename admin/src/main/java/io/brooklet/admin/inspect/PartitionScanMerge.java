package io.brooklet.admin.inspect;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Merges the matches of a topic's partitions by timestamp. A match is given out only once every other partition has been
 * read as far as its time, so the order holds from one call of a search to the next.
 */
final class PartitionScanMerge {
    private final List<PartitionScan> scans;
    private final SearchBudget budget;
    private final Comparator<PartitionScan> order;
    private final Queue<PartitionScan> withRecord;
    private final Queue<PartitionScan> toRead;

    PartitionScanMerge(List<PartitionScan> scans, Comparator<RecordSearch.Place> placeOrder, SearchBudget budget) {
        this.scans = scans;
        this.budget = budget;
        order = Comparator.comparing(PartitionScan::place, placeOrder);
        withRecord = new PriorityQueue<>(order);
        toRead = new PriorityQueue<>(order);
    }

    /** Returns fewer if the partitions end, or the search's budget runs out first. */
    List<FoundRecord> take(int limit) throws IOException {
        for (PartitionScan scan : scans) {
            enqueue(scan);
        }
        var records = new ArrayList<FoundRecord>();
        boolean isStuck = false;
        while (records.size() < limit) {
            while (shouldRead()) {
                PartitionScan scan = toRead.remove();
                scan.step();
                enqueue(scan);
            }
            // If the batches of one moment are more than a call can read, the next call would get no further.
            isStuck = isStuck || (!isNextKnown() && scans.stream().noneMatch(PartitionScan::hasMoved));
            if (withRecord.isEmpty() || !(isNextKnown() || isStuck)) {
                break;
            }
            PartitionScan scan = withRecord.remove();
            records.add(scan.take());
            enqueue(scan);
        }
        return records;
    }

    /** While it is cheap, each partition is read up to its next match, since timestamps need not rise with offsets. */
    private boolean shouldRead() {
        return !toRead.isEmpty() && !budget.isSpent() && (budget.isSmall() || !isNextKnown());
    }

    private boolean isNextKnown() {
        return !withRecord.isEmpty() && (toRead.isEmpty() || order.compare(withRecord.element(), toRead.element()) < 0);
    }

    private void enqueue(PartitionScan scan) throws IOException {
        if (scan.hasRecord()) {
            withRecord.add(scan);
        } else if (!scan.isFinished()) {
            scan.peek();
            toRead.add(scan);
        }
    }
}
