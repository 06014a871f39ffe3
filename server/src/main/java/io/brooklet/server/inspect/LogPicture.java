package io.brooklet.server.inspect;

import io.brooklet.server.partition.Partition;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.log.LogRewriter;
import io.brooklet.storage.segment.SegmentSummary;
import io.brooklet.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A partition as a run of segments.
 *
 * @param cleanedOffset everything below it has been compacted; null if the topic is not compacted
 * @param earlier how many segments come before those that are listed
 * @param later how many come after them
 */
public record LogPicture(
        long startOffset,
        long lastStableOffset,
        long endOffset,
        @Nullable Long cleanedOffset,
        long sizeBytes,
        int earlier,
        int later,
        List<Tile> segments) {
    /**
     * One segment.
     *
     * @param endOffset the next segment's base offset, or the log's end
     * @param expiresInMs how long until retention may delete it, if nothing more is written; null for never
     */
    public record Tile(
            long baseOffset,
            long endOffset,
            int sizeBytes,
            boolean active,
            @Nullable Long newestTimestamp,
            @Nullable Long expiresInMs) {}

    /** Up to {@code limit} segments, the last of which is followed by {@code skip} newer ones. */
    public static LogPicture of(Partition partition, int skip, int limit, Clock clock) {
        Partition.Offsets offsets = partition.offsets();
        Log log = partition.log();
        LogRewriter.View view = log.rewriter().view();
        List<Tile> tiles = tiles(log, view.segments(), offsets.highWatermark(), clock);
        int end = Math.max(Math.min(limit, tiles.size()), tiles.size() - skip);
        int first = Math.max(0, end - limit);
        return new LogPicture(
                offsets.start(),
                offsets.lastStable(),
                offsets.highWatermark(),
                log.config().compaction() == null ? null : view.cleaning().offset(),
                log.sizeBytes(),
                first,
                tiles.size() - end,
                tiles.subList(first, end));
    }

    /** Retention deletes only a prefix, so no segment expires before an older one. */
    private static List<Tile> tiles(Log log, List<SegmentSummary> segments, long highWatermark, Clock clock) {
        LogConfig.Retention retention = log.config().retention();
        long maxAgeMs = retention == null ? -1 : retention.maxAgeMs();
        long dueOffset = log.trimmer().dueStartOffset(highWatermark).orElse(0);
        var tiles = new ArrayList<Tile>();
        long waitMs = 0;
        for (SegmentSummary segment : segments) {
            boolean active = tiles.size() + 1 == segments.size();
            long endOffset = active
                    ? segment.nextOffset()
                    : segments.get(tiles.size() + 1).baseOffset();
            boolean isEmpty = segment.sizeBytes() == 0;
            Long expiresInMs = null;
            if (endOffset <= dueOffset && !(active && isEmpty)) {
                expiresInMs = 0L;
            } else if (maxAgeMs >= 0 && maxAgeMs < Long.MAX_VALUE / 2 && !(active && isEmpty)) {
                waitMs = Math.max(waitMs, maxAgeMs - Math.max(segment.newestAgeMs(clock), Long.MIN_VALUE / 2));
                expiresInMs = waitMs;
            }
            tiles.add(new Tile(
                    segment.baseOffset(),
                    endOffset,
                    segment.sizeBytes(),
                    active,
                    isEmpty ? null : segment.newestTimeMs(),
                    expiresInMs));
        }
        return tiles;
    }
}
