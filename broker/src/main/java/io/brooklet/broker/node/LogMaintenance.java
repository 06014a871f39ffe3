package io.brooklet.broker.node;

import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.DynamicBrokerSettings;
import io.brooklet.broker.settings.TopicSettings;
import io.brooklet.broker.tier.RemoteTier;
import io.brooklet.broker.tier.UploadScheduler;
import io.brooklet.storage.LogStore;
import io.brooklet.storage.cleaner.Cleaner;
import io.brooklet.time.Futures;
import io.brooklet.time.Scheduler;
import io.brooklet.wire.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Schedules the background work on logs: retention, producer expiration, compaction and uploads to the remote tier. */
public final class LogMaintenance implements AutoCloseable {
    private final ShutdownSequence shutdown = new ShutdownSequence();
    private final Partitions partitions;
    private final LogStore store;
    private final DynamicBrokerSettings current;
    private final LogCleaning cleaning;
    private final @Nullable UploadScheduler uploads;

    /**
     * Retention waits for its next check although it could act at once, because tests that send old timestamps rely on
     * the time that Kafka gives them.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // A partition logs its own faults, and the next check tries again.
    LogMaintenance(DynamicBrokerSettings current, BrokerStorage storage, Partitions partitions, ReplicationMode mode)
            throws IOException {
        BrokerSettings settings = current.get();
        this.partitions = partitions;
        store = storage.store();
        uploads = startUploads(storage, partitions, current, mode, shutdown);
        this.current = current;
        cleaning = shutdown.add(new LogCleaning(storage));

        Scheduler scheduler = storage.services().scheduler();
        long retentionMs = settings.number(BrokerSetting.RETENTION_CHECK_INTERVAL_MS);
        scheduler.repeat(
                Math.min(retentionMs, settings.number(BrokerSetting.INITIAL_TASK_DELAY_MS)),
                retentionMs,
                this::enforceRetention);
        long producersMs = settings.number(BrokerSetting.PRODUCER_ID_EXPIRATION_CHECK_INTERVAL_MS);
        scheduler.repeat(producersMs, producersMs, this::expireProducers);
        current.subscribe(cleaning::configure);
    }

    /** Null if the settings turn compaction off. */
    public @Nullable Cleaner cleaner() {
        return cleaning.cleaner();
    }

    /** Null if the broker has no remote tier. */
    public @Nullable UploadScheduler uploads() {
        return uploads;
    }

    public void expireProducers() {
        long producerIdleMs = current.get().number(BrokerSetting.PRODUCER_ID_EXPIRATION_MS);
        store.openLogs().forEach(log -> log.trimmer().expireProducers(producerIdleMs));
    }

    /** Completes, once the segments that are due have been deleted, with the new start of each log that had any. */
    public CompletableFuture<List<Result<Long>>> enforceRetention() {
        var moves = new ArrayList<CompletableFuture<Result<Long>>>();
        for (HostedTopic topic : partitions.all()) {
            for (Partition partition : topic.open()) {
                if (partition.log().isHealthy() && partition.asLeader(Partition.ANY_EPOCH) instanceof Result.Ok) {
                    partition
                            .log()
                            .trimmer()
                            .dueStartOffset(partition.highWatermark().offset())
                            .ifPresent(offset -> moves.add(partition.moveStart(offset)));
                }
            }
        }
        return Futures.all(moves, move -> move);
    }

    /** Stops any pass at its next batch, and waits for that. */
    @Override
    public void close() {
        shutdown.run();
    }

    /** Without the tier, a tiered topic would seem to have lost its oldest records. */
    private static @Nullable UploadScheduler startUploads(
            BrokerStorage storage,
            Partitions partitions,
            Supplier<BrokerSettings> settings,
            ReplicationMode mode,
            ShutdownSequence shutdown)
            throws IOException {
        RemoteTier tier = storage.tier();
        if (tier != null) {
            return shutdown.add(new UploadScheduler(
                    tier,
                    partitions,
                    settings,
                    new UploadScheduler.Cluster(mode, mode, mode::catchUpMetadata),
                    storage.services(),
                    storage.store(),
                    storage.folders()));
        }
        for (HostedTopic hosted : partitions.all()) {
            if (TopicSettings.isTiered(hosted.topic())) {
                throw new IOException(
                        "Topic " + hosted.topic().name()
                                + " is tiered, and the remote tier is off: set remote.log.storage.system.enable=true and brooklet.remote.url.");
            }
            for (Partition partition : hosted.open()) {
                if (partition.log().isHealthy()) {
                    partition.log().tiering().forget();
                }
            }
        }
        return null;
    }
}
