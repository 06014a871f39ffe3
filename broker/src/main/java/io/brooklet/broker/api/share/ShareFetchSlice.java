package io.brooklet.broker.api.share;

import io.brooklet.coordinator.sharepartition.ShareAcquiredRecords;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogRead;
import io.brooklet.storage.segment.BatchScanner;
import io.brooklet.storage.segment.SegmentSlice;
import io.brooklet.wire.Records;
import io.brooklet.wire.api.ShareFetchResponse.AcquiredRecords;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The acquired records that fit in one ShareFetch response. A consumer acknowledges as a gap every acquired offset for
 * which it gets no record. That is right only for records that retention or compaction removed, so the others must be
 * left out.
 *
 * @param unsent the acquired records beyond one read of this log: in another segment or remote chunk, or not applied
 *     here yet
 */
record ShareFetchSlice(Records records, List<AcquiredRecords> sent, List<AcquiredRecords> unsent) {
    /** There must be at least one acquired record. */
    static ShareFetchSlice of(Log log, long highWatermark, ShareAcquiredRecords acquisition) throws IOException {
        long firstOffset = acquisition.ranges().get(0).firstOffset();
        long limit = Math.min(acquisition.endOffset(), highWatermark);
        LogRead read = log.read(firstOffset, limit, Integer.MAX_VALUE, true);
        SegmentSlice batches = read.batches();
        if (batches == null) {
            return split(Records.EMPTY, acquisition, limit);
        }
        return split(batches, acquisition, read.hasMore() ? endOf(batches) : limit);
    }

    private static long endOf(SegmentSlice batches) throws IOException {
        try {
            long endOffset = 0;
            for (BatchScanner scanner = batches.scan(BatchScanner.LOOKUP_BYTES); scanner.next(); ) {
                endOffset = scanner.header().nextOffset();
            }
            return endOffset;
        } catch (IOException e) {
            batches.release();
            throw e;
        }
    }

    private static ShareFetchSlice split(Records records, ShareAcquiredRecords acquisition, long endOffset) {
        var sent = new ArrayList<AcquiredRecords>();
        var unsent = new ArrayList<AcquiredRecords>();
        for (AcquiredRecords range : acquisition.ranges()) {
            if (range.firstOffset() < endOffset) {
                sent.add(range.withLastOffset(Math.min(range.lastOffset(), endOffset - 1)));
            }
            if (range.lastOffset() >= endOffset) {
                unsent.add(range.withFirstOffset(Math.max(range.firstOffset(), endOffset)));
            }
        }
        return new ShareFetchSlice(records, sent, unsent);
    }

    long sentCount() {
        return ShareAcquiredRecords.countOf(sent);
    }
}
