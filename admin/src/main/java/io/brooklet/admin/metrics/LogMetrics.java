package io.brooklet.admin.metrics;

import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.tier.UploadScheduler;
import io.brooklet.storage.cleaner.DirtyRange;
import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.log.LogRewriter;
import io.brooklet.storage.log.LogTiering;
import io.brooklet.storage.log.LogTotals;
import io.brooklet.storage.segment.SegmentSummary;
import io.brooklet.time.Clock;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The metrics of logs and of the disks that they are on. All that it reads of a log is in memory. */
record LogMetrics(Samples samples, Clock clock) {
    private static final Logger LOG = LoggerFactory.getLogger(LogMetrics.class);

    void addTopics(Partitions partitions) {
        long offline = 0;
        for (HostedTopic topic : partitions.all()) {
            List<Partition> open = topic.open();
            open.forEach(this::addLog);
            addFlows(topic.topic().name(), open);
            offline += topic.replicaCount()
                    - open.stream()
                            .filter(partition -> partition.log().isHealthy())
                            .count();
        }
        samples.add(Metric.OFFLINE_PARTITIONS, (double) offline);
    }

    void addTier(@Nullable UploadScheduler uploads) {
        if (uploads != null) {
            samples.add(Metric.REMOTE_ERRORS, (double) uploads.tier().errorLog().count());
            samples.add(
                    Metric.REMOTE_CACHE_BYTES, (double) uploads.tier().reader().cachedBytes());
        }
    }

    void addDisks(Disk disk, List<Path> folders) {
        for (Path folder : folders) {
            try {
                Disk.Space space = disk.space(folder);
                samples.add(Metric.DISK_FREE_BYTES, (double) space.usableBytes(), folder.toString());
                samples.add(Metric.DISK_SIZE_BYTES, (double) space.totalBytes(), folder.toString());
            } catch (IOException e) {
                LOG.warn("The metrics lack the free space of {}, which cannot be read ({}).", folder, e.toString());
            }
        }
    }

    private void addLog(Partition partition) {
        String[] labels = {
            partition.id().topic(), Integer.toString(partition.id().partition())
        };
        Log log = partition.log();
        LogRewriter.View view = log.rewriter().view();
        LogTotals totals = log.totals();
        long sizeBytes =
                view.segments().stream().mapToLong(SegmentSummary::sizeBytes).sum();
        samples.add(Metric.LOG_SEGMENTS, view.segments().size(), labels);
        samples.add(Metric.LOG_SIZE_BYTES, (double) sizeBytes, labels);
        samples.add(Metric.LOG_ROLLS, (double) totals.rolls(), labels);
        samples.add(Metric.RETENTION_DELETED_SEGMENTS, (double) totals.deletedSegments(), labels);
        samples.add(Metric.RETENTION_DELETED_BYTES, (double) totals.deletedBytes(), labels);

        if (log.config().tiering() != null) {
            LogTiering.View tiers = log.tiering().view();
            samples.add(Metric.REMOTE_SEGMENTS, tiers.remote().size(), labels);
            samples.add(Metric.REMOTE_SIZE_BYTES, (double) tiers.remoteBytes(), labels);
            samples.add(Metric.REMOTE_BACKLOG_SEGMENTS, tiers.backlog().size(), labels);
            samples.add(Metric.REMOTE_BACKLOG_BYTES, (double) tiers.backlogBytes(), labels);
        }
        LogConfig.Compaction rules = log.config().compaction();
        if (rules != null) {
            DirtyRange backlog = DirtyRange.of(view, rules, log.config().ageClock(clock));
            samples.add(Metric.CLEANER_RUNS, (double) totals.passes(), labels);
            samples.add(Metric.CLEANER_RECLAIMED_BYTES, (double) totals.reclaimedBytes(), labels);
            samples.add(Metric.CLEANER_DIRTY_RATIO, backlog.dirtyRatio(), labels);
            samples.add(Metric.CLEANER_DUE, backlog.isDue() ? 1 : 0, labels);
            if (totals.passes() > 0) {
                samples.add(Metric.CLEANER_LAST_RUN_TIMESTAMP_SECONDS, (double) totals.lastPassMs() / 1e3, labels);
            }
        }
    }

    private void addFlows(String topic, List<Partition> partitions) {
        samples.add(
                Metric.TOPIC_IN_BYTES,
                sum(partitions, partition -> partition.appended().bytes()),
                topic);
        samples.add(
                Metric.TOPIC_IN_RECORDS,
                sum(partitions, partition -> partition.appended().records()),
                topic);
        samples.add(
                Metric.TOPIC_OUT_BYTES,
                sum(partitions, partition -> partition.fetched().bytes()),
                topic);
        samples.add(
                Metric.TOPIC_OUT_RECORDS,
                sum(partitions, partition -> partition.fetched().records()),
                topic);
    }

    private static double sum(List<Partition> partitions, ToLongFunction<Partition> count) {
        return (double) partitions.stream().mapToLong(count).sum();
    }
}
