package io.brooklet.harness.control;

import io.brooklet.admin.operation.Await;
import io.brooklet.admin.operation.OperationException;
import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.node.LogMaintenance;
import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.tier.UploadScheduler;
import io.brooklet.coordinator.transaction.TransactionOwner;
import io.brooklet.storage.cleaner.Cleaner;
import io.brooklet.storage.cleaner.DirtyRange;
import io.brooklet.storage.log.Log;
import io.brooklet.wire.Printable;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** Advances time for a broker's stored data, and runs the retention, compaction and expiration that then fall due. */
record TimeAdvancer(
        Coordinators coordinators, LogMaintenance maintenance, Supplier<List<Log>> openLogs, AgeingClock clock) {
    private static final int MAX_ADVANCES = 100;

    /**
     * A tombstone's retention starts with the first cleaning that sees it, so the clock advances in steps, and stops
     * wherever the cleaner would have found work or a transaction would have timed out. Share locks expire only at the
     * end, or a consumer would acquire a released record and lose it again within one advance.
     */
    void advance(long totalMs) throws IOException {
        long untilWorkMs = workAndLookAhead();
        long leftMs = totalMs;
        while (leftMs > 0) {
            long leapMs = Math.min(leftMs, Math.max(totalMs / MAX_ADVANCES, untilWorkMs));
            clock.advance(leapMs);
            leftMs -= leapMs;
            untilWorkMs = workAndLookAhead();
        }
        Await.of(coordinators.groups().expireOffsets());
        Await.of(coordinators.shareCoordinator().catchUp());
        Await.of(maintenance.enforceRetention()).forEach(Await::valueOf);
        maintenance.expireProducers();
        rollAndClean();
        UploadScheduler uploads = maintenance.uploads();
        if (uploads != null) {
            Await.of(uploads.catchUp());
        }
        // Recovery would otherwise take what it finds past the last checkpoint to have just been written.
        forEachSoundLog(openLogs.get(), Log::checkpoint);
    }

    void compact(HostedTopic hosted) throws IOException {
        String name = Printable.of(hosted.topic().name());
        List<Log> logs = hosted.partitions().stream()
                .map(partition -> Await.valueOf(partition).log())
                .toList();
        if (logs.get(0).config().compaction() == null) {
            throw OperationException.unable("Topic " + name + " is not compacted: give it cleanup.policy=compact.");
        }
        Cleaner cleaner = maintenance.cleaner();
        if (cleaner == null) {
            throw OperationException.unable(
                    "The broker has no cleaner: see log.cleaner.enable and log.cleaner.threads.");
        }
        for (Log log : logs) {
            log.rewriter().roll();
        }
        if (!Collections.disjoint(Await.of(cleaner.runRound(logs)), logs)) {
            throw OperationException.unable("Topic " + name + " could not be compacted. The broker's log says why.");
        }
    }

    /** Real time passes during the work. What falls due just then is found only by the look that came before it. */
    private long workAndLookAhead() throws IOException {
        long beforeMs = untilWorkMs();
        Await.of(coordinators.transactions().catchUp());
        rollAndClean();
        return Math.min(beforeMs, untilWorkMs());
    }

    private long untilWorkMs() {
        long soonestMs = Long.MAX_VALUE;
        for (TransactionOwner owner : Await.of(coordinators.transactions().owners())
                .fold(all -> all, failure -> List.<TransactionOwner>of())) {
            soonestMs = Math.min(soonestMs, owner.untilTimeoutMs(clock));
        }
        for (Log log : openLogs.get()) {
            soonestMs = Math.min(soonestMs, DirtyRange.untilMoreCleanableMs(log, clock));
        }
        return Math.max(1, soonestMs);
    }

    /** Left to itself a log rolls only at its next append. */
    private void rollAndClean() throws IOException {
        forEachSoundLog(
                openLogs.get(),
                log -> log.rewriter().rollIfOlderThan(log.config().rolling().segmentMs()));
        Cleaner cleaner = maintenance.cleaner();
        if (cleaner != null) {
            Await.of(cleaner.runRound(List.of()));
        }
    }

    private interface LogWork {
        void run(Log log) throws IOException;
    }

    /** A client may delete a topic meanwhile. */
    private static void forEachSoundLog(List<Log> logs, LogWork work) throws IOException {
        for (Log log : logs) {
            try {
                work.run(log);
            } catch (IOException e) {
                if (log.isHealthy()) {
                    throw e;
                }
            }
        }
    }
}
