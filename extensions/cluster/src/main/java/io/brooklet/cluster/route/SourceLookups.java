package io.brooklet.cluster.route;

import io.brooklet.broker.partition.Partition;
import io.brooklet.coordinator.sharepartition.ShareLogs;
import io.brooklet.coordinator.sharepartition.SourceLogs;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The source partitions as a share coordinator sees them during one operation, when other nodes lead them. It answers
 * from what came with the request, and notes each lookup that it cannot answer. The sender does those lookups at the
 * leader, and sends the request again. A lookup without an answer changes no state.
 */
final class SourceLookups implements SourceLogs {
    private static final Result<ShareLogs.BatchRange> NO_BATCHES = Result.ok(new ShareLogs.BatchRange(0, List.of(), 0));
    private static final Result<Long> NO_OFFSET =
            Result.failed(ErrorCode.OFFSET_NOT_AVAILABLE, "The partition's leader has not been asked yet.");

    private final Answers answers;
    private final Misses misses = new Misses(new ArrayList<>(), new ArrayList<>());

    /** The arguments of {@link #read}. */
    record BatchLookup(TopicIdPartition id, long offset, long untilOffset, int maxBytes, boolean committedOnly) {}

    /** The arguments of {@link #offsetOfAge}. */
    record AgeLookup(TopicIdPartition id, long ageMs) {}

    /** The batches that a leader found from an offset on. */
    record Listing(long offset, boolean committedOnly, Result<ShareLogs.BatchRange> found) {}

    /** {@code offsets} spare a lookup in each partition that the group has read to its end. */
    record Answers(
            Map<TopicIdPartition, Partition.Offsets> offsets,
            Map<TopicIdPartition, Listing> listings,
            Map<AgeLookup, Result<Long>> ages) {
        static Answers of(Map<TopicIdPartition, Partition.Offsets> offsets) {
            return new Answers(offsets, new LinkedHashMap<>(), new LinkedHashMap<>());
        }
    }

    /** The lookups that had no answer, in their order. */
    record Misses(List<BatchLookup> batches, List<AgeLookup> ages) {
        boolean isEmpty() {
            return batches.isEmpty() && ages.isEmpty();
        }
    }

    SourceLookups(Answers answers) {
        this.answers = answers;
    }

    Misses misses() {
        return misses;
    }

    @Override
    public Result<ShareLogs.BatchRange> read(
            TopicIdPartition id, long offset, long untilOffset, int maxBytes, boolean committedOnly) {
        Partition.Offsets offsets = answers.offsets.get(id);
        if (offsets != null && offset >= (committedOnly ? offsets.lastStable() : offsets.highWatermark())) {
            return Result.ok(new ShareLogs.BatchRange(offsets.start(), List.of(), 0));
        }
        var lookup = new BatchLookup(id, offset, untilOffset, maxBytes, committedOnly);
        Listing listing = answers.listings.get(id);
        if (listing == null || !covers(listing, lookup)) {
            misses.batches.add(lookup);
            return NO_BATCHES;
        }
        return listing.found.map(all -> cut(all, lookup));
    }

    @Override
    public Result<Long> offsetOfAge(TopicIdPartition id, long ageMs) {
        var lookup = new AgeLookup(id, ageMs);
        Result<Long> answer = answers.ages.get(lookup);
        if (answer == null) {
            misses.ages.add(lookup);
        }
        return answer != null ? answer : NO_OFFSET;
    }

    /** Other members may have acquired or released records since the batches were listed. */
    private static boolean covers(Listing listing, BatchLookup lookup) {
        return listing.committedOnly == lookup.committedOnly
                && listing.offset <= lookup.offset
                && (listing.offset == lookup.offset
                        || listing.found.fold(
                                all -> all.batches().stream().anyMatch(batch -> batch.lastOffset() >= lookup.offset),
                                failure -> true));
    }

    private static ShareLogs.BatchRange cut(ShareLogs.BatchRange all, BatchLookup lookup) {
        var batches = new ArrayList<ShareLogs.Batch>();
        int readableBytes = all.readableBytes();
        long sizeBytes = 0;
        for (ShareLogs.Batch batch : all.batches()) {
            if (batch.lastOffset() < lookup.offset) {
                readableBytes -= batch.sizeBytes();
                continue;
            }
            sizeBytes += batch.sizeBytes();
            if (sizeBytes > lookup.maxBytes && !batches.isEmpty()) {
                break;
            }
            batches.add(batch);
            if (batch.lastOffset() + 1 >= lookup.untilOffset) {
                break;
            }
        }
        return new ShareLogs.BatchRange(all.logStartOffset(), batches, readableBytes);
    }
}
