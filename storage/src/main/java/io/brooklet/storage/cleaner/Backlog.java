package io.brooklet.storage.cleaner;

import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.log.LogRewriter;
import io.brooklet.storage.segment.SegmentSummary;
import io.brooklet.time.Clock;
import java.util.List;

/**
 * What there is to compact in one log.
 *
 * @param endOffset where the cleanable part ends: at the active segment, or at the first that is too young or that an open transaction reaches
 * @param dirtyRatio the share of the cleanable bytes that no pass has seen
 * @param isDue whether the ratio, the age of the oldest dirty record, or a tombstone calls for a pass
 */
public record Backlog(long endOffset, double dirtyRatio, boolean isDue) {

    public static Backlog of(LogRewriter.View log, LogConfig.Compaction rules, Clock clock) {
        List<SegmentSummary> segments = log.segments();
        long cleanBytes = 0;
        long dirtyBytes = 0;
        long endOffset = 0;
        boolean overdue = false;
        for (int i = 0; i + 1 < segments.size() && segments.get(i).nextOffset() <= log.firstUnstableOffset(); i++) {
            SegmentSummary segment = segments.get(i);
            if (segment.nextOffset() <= log.cleaning().offset() || segment.sizeBytes() == 0) {
                cleanBytes += segment.sizeBytes();
            } else if (rules.minLagMs() > 0 && clock.ageMs(segment.newestTimeMs()) < rules.minLagMs()) {
                break;
            } else {
                dirtyBytes += segment.sizeBytes();
                overdue |= clock.ageMs(segment.firstTimestampMs()) > rules.maxLagMs();
            }
            endOffset = segments.get(i + 1).baseOffset();
        }
        double dirtyRatio = dirtyBytes == 0 ? 0 : (double) dirtyBytes / (double) (cleanBytes + dirtyBytes);
        boolean tombstonesMayGo = cleanBytes > 0
                && BatchFilter.hasPassed(log.cleaning().tombstoneHorizonMs(), rules.tombstoneRetentionMs(), clock);
        return new Backlog(endOffset, dirtyRatio, dirtyRatio > rules.minDirtyRatio() || overdue || tombstonesMayGo);
    }
}
