package io.brooklet.server;

import static java.util.Objects.requireNonNull;

import io.brooklet.server.partition.HostedTopic;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.storage.cleaner.Cleaner;
import io.brooklet.time.Scheduler;
import io.brooklet.time.SchedulerThread;
import io.brooklet.time.Throttle;
import io.brooklet.wire.Result;
import java.util.ArrayList;

/** The work that keeps logs from growing for ever: retention, the expiry of producers, and the cleaner's threads. */
final class Upkeep implements AutoCloseable {
    /** Kafka allows no pause at all between rounds, which here would be a busy loop. */
    private static final long MIN_CLEANER_BACKOFF_MS = 10;

    private final Teardown teardown = new Teardown();

    /**
     * Retention waits for its next check although it could act at once, because tests that send old timestamps rely on
     * the time that Kafka gives them.
     */
    Upkeep(BrokerSettings settings, Storage storage, Partitions partitions) {
        Scheduler housekeeper = storage.services().housekeeper();
        long retentionMs = settings.number(BrokerSetting.RETENTION_CHECK_INTERVAL_MS);
        housekeeper.repeat(
                Math.min(retentionMs, settings.number(BrokerSetting.INITIAL_TASK_DELAY_MS)),
                retentionMs,
                () -> enforceRetention(partitions));
        long producersMs = settings.number(BrokerSetting.PRODUCER_ID_EXPIRATION_CHECK_INTERVAL_MS);
        long idleMs = settings.number(BrokerSetting.PRODUCER_ID_EXPIRATION_MS);
        housekeeper.repeat(
                producersMs,
                producersMs,
                () -> storage.store().openLogs().forEach(log -> log.trimmer().expireProducers(idleMs)));
        int threads = settings.flag(BrokerSetting.CLEANER_ENABLE) ? settings.integer(BrokerSetting.CLEANER_THREADS) : 0;
        if (threads > 0) {
            long backoffMs = Math.max(MIN_CLEANER_BACKOFF_MS, settings.number(BrokerSetting.CLEANER_BACKOFF_MS));
            housekeeper.repeat(backoffMs, backoffMs, newCleaner(settings, storage, threads)::wake);
        }
    }

    /** Stops any pass at its next batch, and waits for that. */
    @Override
    public void close() {
        teardown.run();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A partition logs its own faults, and the next check tries again.
    private static void enforceRetention(Partitions partitions) {
        for (HostedTopic topic : partitions.all()) {
            for (Partition partition : topic.open()) {
                if (partition.log().isSound() && partition.asLeader(Partition.ANY_EPOCH) instanceof Result.Ok) {
                    partition
                            .log()
                            .trimmer()
                            .dueStartOffset(partition.highWatermark().offset())
                            .ifPresent(partition::moveStart);
                }
            }
        }
    }

    private Cleaner newCleaner(BrokerSettings settings, Storage storage, int threadCount) {
        var threads = new ArrayList<SchedulerThread>();
        while (threads.size() < threadCount) {
            threads.add(teardown.add(new SchedulerThread("brooklet-cleaner-" + threads.size())));
        }
        Throttle throttle = teardown.add(new Throttle(
                Double.parseDouble(requireNonNull(settings.text(BrokerSetting.CLEANER_IO_MAX_BYTES_PER_SECOND)))));
        long mapBytes = Math.min(
                settings.number(BrokerSetting.CLEANER_DEDUPE_BUFFER_SIZE),
                Runtime.getRuntime().maxMemory() / 2);
        return new Cleaner(
                storage.store()::openLogs,
                storage.services(),
                threads,
                new Cleaner.Limits(mapBytes / threadCount, throttle::spend));
    }
}
