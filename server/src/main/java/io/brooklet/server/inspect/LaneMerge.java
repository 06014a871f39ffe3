package io.brooklet.server.inspect;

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
final class LaneMerge {
    private final List<Lane> lanes;
    private final Effort effort;
    private final Comparator<Lane> order;
    private final Queue<Lane> withRecord;
    private final Queue<Lane> toRead;

    LaneMerge(List<Lane> lanes, boolean newestFirst, Effort effort) {
        this.lanes = lanes;
        this.effort = effort;
        Comparator<Lane> oldestFirst = Comparator.comparingLong(Lane::timestamp).thenComparingInt(Lane::index);
        order = newestFirst ? oldestFirst.reversed() : oldestFirst;
        withRecord = new PriorityQueue<>(order);
        toRead = new PriorityQueue<>(order);
    }

    /** Returns fewer if the partitions or the effort end first. */
    List<FoundRecord> take(int limit) throws IOException {
        for (Lane lane : lanes) {
            enqueue(lane);
        }
        var records = new ArrayList<FoundRecord>();
        boolean isStuck = false;
        while (records.size() < limit) {
            while (shouldRead()) {
                Lane lane = toRead.remove();
                lane.step();
                enqueue(lane);
            }
            // If the batches of one moment are more than a call can read, the next call would get no further.
            isStuck = isStuck || (!isNextKnown() && lanes.stream().noneMatch(Lane::hasMoved));
            if (withRecord.isEmpty() || !(isNextKnown() || isStuck)) {
                break;
            }
            Lane lane = withRecord.remove();
            records.add(lane.take());
            enqueue(lane);
        }
        return records;
    }

    /** While it is cheap, each partition is read up to its next match, since timestamps need not rise with offsets. */
    private boolean shouldRead() {
        return !toRead.isEmpty() && !effort.isSpent() && (effort.isSmall() || !isNextKnown());
    }

    private boolean isNextKnown() {
        return !withRecord.isEmpty() && (toRead.isEmpty() || order.compare(withRecord.element(), toRead.element()) < 0);
    }

    private void enqueue(Lane lane) throws IOException {
        if (lane.hasRecord()) {
            withRecord.add(lane);
        } else if (!lane.isFinished()) {
            lane.peek();
            toRead.add(lane);
        }
    }
}
