package io.brooklet.coordinator.sharepartition;

import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.sharepartition.RangeMap.Run;
import io.brooklet.coordinator.sharepartition.ShareLogs.Batch;
import io.brooklet.coordinator.sharepartition.ShareLogs.BatchRange;
import io.brooklet.coordinator.sharepartition.SharePartition.Origin;
import io.brooklet.wire.Result;
import io.brooklet.wire.api.ShareFetchResponse.AcquiredRecords;
import java.util.ArrayList;
import java.util.List;

/** Acquires one partition's records for one ShareFetch: redeliveries first, lowest offset first, then new records. */
final class RecordAcquisition {
    private final SharePartition partition;
    private final AcquireRequest request;
    private final SharePartitionSettings settings;
    private final long endOffset;
    private final long fromOffset;
    private final List<AcquiredRecords> ranges = new ArrayList<>();
    private long recordsLeft;

    RecordAcquisition(SharePartition partition, AcquireRequest request, long maxRecords) {
        this.partition = partition;
        this.request = request;
        recordsLeft = maxRecords;
        settings = partition.settings();
        endOffset = partition.endOffset();
        fromOffset = partition.available(partition.state.startOffset(), endOffset - 1).stream()
                .findFirst()
                .map(Run::first)
                .orElse(endOffset);
    }

    /** Lists the batches that records could be acquired from. It changes nothing. */
    Result<BatchRange> readBatches(SourceLogs sources, int maxBytes) {
        if (fromOffset == endOffset && room(endOffset) <= 0) {
            return Result.ok(new BatchRange(0, List.of(), 0));
        }
        long untilOffset = endOffset + Math.min(Math.min(recordsLeft, room(endOffset)), Long.MAX_VALUE - endOffset);
        return sources.read(
                partition.id, fromOffset, Math.max(endOffset, untilOffset), maxBytes, settings.committedOnly());
    }

    ShareAcquiredRecords acquire(Step step, BatchRange batchRange) {
        List<Batch> batches = batchRange.batches();
        long firstPresent = Math.max(
                batchRange.logStartOffset(),
                batches.isEmpty() ? 0 : batches.get(0).firstOffset());
        var absent = new ArrayList<>(partition.available(fromOffset, firstPresent - 1));
        batches.stream()
                .filter(Batch::hidden)
                .forEach(batch -> absent.addAll(
                        partition.available(Math.max(fromOffset, batch.firstOffset()), batch.lastOffset())));
        if (!absent.isEmpty()) {
            SharePartitionState changed = partition.state.copy();
            absent.forEach(run -> changed.records().put(run.first(), run.last(), RecordDeliveryState.ARCHIVED));
            partition.store(step, changed);
        }
        if (!batches.isEmpty()
                && acquireRedeliveries(
                        Math.min(endOffset - 1, batches.get(batches.size() - 1).lastOffset()))) {
            acquireNew(batches, Math.max(endOffset, firstPresent));
        }
        if (ranges.isEmpty()) {
            return ShareAcquiredRecords.NOTHING;
        }
        partition.lock(step, request.memberId(), ranges);
        return toResult(batches);
    }

    /** Returns whether new records may follow. */
    private boolean acquireRedeliveries(long lastOffset) {
        long from = Math.max(fromOffset, partition.state.startOffset());
        for (Run<Origin> origin : partition.origins.pieces(from, lastOffset)) {
            if (recordsLeft <= 0) {
                break;
            }
            for (Run<RecordDeliveryState> run : partition.available(origin.first(), origin.last())) {
                int delivery = run.value().count() + 1;
                long throttle = throttle(delivery, Math.max(origin.value().size(), run.size()));
                if (throttle < Long.MAX_VALUE && !ranges.isEmpty()) {
                    return false;
                }
                add(
                        run.first(),
                        Math.min(Math.min(run.size(), throttle), request.exact() ? recordsLeft : Long.MAX_VALUE),
                        delivery);
                if (throttle < Long.MAX_VALUE) {
                    return false;
                }
            }
        }
        return true;
    }

    /**
     * Records that are redelivered often go out in ever smaller ranges, and alone for their last delivery, so that a
     * record which crashes its consumer does not use up the delivery counts of its neighbours.
     */
    private long throttle(int delivery, long originalSize) {
        int limit = settings.deliveryLimit();
        int pastHalf = delivery - (limit + 1) / 2;
        if (limit <= 2 || pastHalf <= 0) {
            return Long.MAX_VALUE;
        }
        return delivery >= limit ? 1 : Math.max(1, originalSize >> pastHalf);
    }

    /** A range ends at a batch's end, once it is large enough. Offsets that compaction has emptied go with the next batch. */
    private void acquireNew(List<Batch> batches, long firstNew) {
        long rangeStart = firstNew;
        long next = firstNew;
        for (Batch batch : batches) {
            long allowed = Math.min(recordsLeft - (next - rangeStart), room(next));
            if (allowed <= 0) {
                break;
            }
            if (batch.lastOffset() < next) {
                continue;
            }
            boolean partlyAcquired = batch.firstOffset() < next;
            long end = request.exact() ? Math.min(batch.lastOffset() + 1, next + allowed) : batch.lastOffset() + 1;
            if (batch.hidden() || partlyAcquired || (!request.exact() && end - rangeStart >= request.batchSize())) {
                addNew(rangeStart, batch.hidden() ? next : end);
                rangeStart = batch.hidden() ? batch.lastOffset() + 1 : end;
            }
            next = Math.max(end, rangeStart);
        }
        addNew(rangeStart, next);
    }

    /** How many more offsets may be in flight once delivery has reached the given offset. */
    private long room(long offset) {
        return settings.maxLocks() - (offset - partition.state.startOffset());
    }

    private void addNew(long first, long end) {
        partition.origins.put(first, end - 1, new Origin(first, end - first));
        add(first, end - first, 1);
    }

    private void add(long first, long count, int delivery) {
        if (count > 0) {
            ranges.add(new AcquiredRecords(first, first + count - 1, (short) delivery));
            recordsLeft -= count;
        }
    }

    private ShareAcquiredRecords toResult(List<Batch> batches) {
        long first = ranges.get(0).firstOffset();
        long last = ranges.get(ranges.size() - 1).lastOffset();
        long sizeBytes = 0;
        long end = first;
        for (Batch batch : batches) {
            if (batch.lastOffset() >= first && end <= last) {
                sizeBytes += batch.sizeBytes();
                end = batch.lastOffset() + 1;
            }
        }
        return new ShareAcquiredRecords(ranges, end, sizeBytes);
    }
}
