package io.brooklet.storage.log;

/**
 * Counters of a log's rolls, deletions and compactions since it was opened, for metrics.
 *
 * @param deletedSegments by retention, or because the log start offset passed them
 * @param passes completed cleaner passes
 * @param reclaimedBytes by the cleaner
 * @param lastPassMs when the newest of those passes ended, or -1
 */
public record LogTotals(
        long rolls, long deletedSegments, long deletedBytes, long passes, long reclaimedBytes, long lastPassMs) {
    static final LogTotals NONE = new LogTotals(0, 0, 0, 0, 0, -1);

    LogTotals afterRoll() {
        return new LogTotals(rolls + 1, deletedSegments, deletedBytes, passes, reclaimedBytes, lastPassMs);
    }

    LogTotals afterDeletion(long sizeBytes) {
        return new LogTotals(rolls, deletedSegments + 1, deletedBytes + sizeBytes, passes, reclaimedBytes, lastPassMs);
    }

    /** Batches that are compressed again can grow, and that reclaims nothing. */
    LogTotals afterSwap(long oldBytes, long newBytes) {
        long reclaimed = reclaimedBytes + Math.max(0, oldBytes - newBytes);
        return new LogTotals(rolls, deletedSegments, deletedBytes, passes, reclaimed, lastPassMs);
    }

    LogTotals afterPass(long nowMs) {
        return new LogTotals(rolls, deletedSegments, deletedBytes, passes + 1, reclaimedBytes, nowMs);
    }
}
