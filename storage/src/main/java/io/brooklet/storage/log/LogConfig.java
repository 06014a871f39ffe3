package io.brooklet.storage.log;

import io.brooklet.wire.batch.TimestampType;
import io.brooklet.wire.compression.Compression;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one log, under the names of Kafka's topic settings.
 *
 * @param flushMessages how many records may be acknowledged before a sync
 * @param readerGraceMs how long readers of a deleted segment have to finish
 */
public record LogConfig(Rolling rolling, Admission admission, long flushMessages, long flushMs, long readerGraceMs) {

    /** When a new segment starts, and how densely it is indexed. */
    public record Rolling(int segmentBytes, long segmentMs, long jitterMs, int maxIndexBytes, int indexIntervalBytes) {}

    /**
     * What a producer's batch must satisfy, and how it is stored.
     *
     * @param compression the codec to store batches with, or null to keep the producer's
     * @param maxRecordBytes the largest size that a compressed record may expand to
     */
    public record Admission(
            int maxBatchBytes,
            int maxRecordBytes,
            boolean requiresKeys,
            TimestampType timestampType,
            long timestampBeforeMaxMs,
            long timestampAfterMaxMs,
            Compression.@Nullable Level compression) {}
}
