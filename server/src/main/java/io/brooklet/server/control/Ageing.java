package io.brooklet.server.control;

import io.brooklet.coordinator.transaction.Owner;
import io.brooklet.server.node.Node;
import io.brooklet.server.partition.HostedTopic;
import io.brooklet.server.tier.Uploads;
import io.brooklet.storage.cleaner.Backlog;
import io.brooklet.storage.cleaner.Cleaner;
import io.brooklet.storage.log.Log;
import io.brooklet.time.AgeingClock;
import io.brooklet.wire.Printable;
import java.io.IOException;
import java.util.Collections;
import java.util.List;

/** Makes a node's data older, and has the node do at once what that calls for. */
record Ageing(Node node, AgeingClock clock) {
    private static final int MAX_LEAPS = 100;

    /**
     * A tombstone's time starts with the first cleaning that sees it, so the clock stops wherever the cleaner would have
     * found work, or a transaction in its way would have timed out. Share locks wait for the end, or a consumer would
     * take a freed record and lose it again within one advance.
     */
    void advance(long totalMs) throws IOException {
        long untilWorkMs = workAndLookAhead();
        long leftMs = totalMs;
        while (leftMs > 0) {
            long leapMs = Math.min(leftMs, Math.max(totalMs / MAX_LEAPS, untilWorkMs));
            clock.leap(leapMs);
            leftMs -= leapMs;
            untilWorkMs = workAndLookAhead();
        }
        Outcomes.of(node.groups().expireOffsets());
        Outcomes.of(node.delivery().catchUp());
        Outcomes.of(node.upkeep().enforceRetention()).forEach(Outcomes::valueOf);
        node.upkeep().expireProducers();
        rollAndClean();
        Uploads uploads = node.upkeep().uploads();
        if (uploads != null) {
            Outcomes.of(uploads.catchUp());
        }
        // Recovery would otherwise take what it finds past the last checkpoint to have just been written.
        forEachSoundLog(node.logs(), Log::checkpoint);
    }

    void compact(HostedTopic hosted) throws IOException {
        String name = Printable.of(hosted.topic().name());
        List<Log> logs = hosted.partitions().stream()
                .map(partition -> Outcomes.valueOf(partition).log())
                .toList();
        if (logs.get(0).config().compaction() == null) {
            throw ControlException.unable("Topic " + name + " is not compacted: give it cleanup.policy=compact.");
        }
        Cleaner cleaner = node.upkeep().cleaner();
        if (cleaner == null) {
            throw ControlException.unable("The broker has no cleaner: see log.cleaner.enable and log.cleaner.threads.");
        }
        for (Log log : logs) {
            log.rewriter().roll();
        }
        if (!Collections.disjoint(Outcomes.of(cleaner.runRound(logs)), logs)) {
            throw ControlException.unable("Topic " + name + " could not be compacted. The broker's log says why.");
        }
    }

    /** Real time passes during the work. What falls due just then is found only by the look that came before it. */
    private long workAndLookAhead() throws IOException {
        long beforeMs = untilWorkMs();
        Outcomes.of(node.transactions().catchUp());
        rollAndClean();
        return Math.min(beforeMs, untilWorkMs());
    }

    private long untilWorkMs() {
        long soonestMs = Long.MAX_VALUE;
        for (Owner owner : Outcomes.of(node.transactions().owners()).fold(all -> all, failure -> List.<Owner>of())) {
            soonestMs = Math.min(soonestMs, owner.untilTimeoutMs(clock));
        }
        for (Log log : node.logs()) {
            soonestMs = Math.min(soonestMs, Backlog.untilItGrowsMs(log, clock));
        }
        return Math.max(1, soonestMs);
    }

    /** Left to itself a log rolls only at its next append. */
    private void rollAndClean() throws IOException {
        forEachSoundLog(
                node.logs(),
                log -> log.rewriter().rollIfOlderThan(log.config().rolling().segmentMs()));
        Cleaner cleaner = node.upkeep().cleaner();
        if (cleaner != null) {
            Outcomes.of(cleaner.runRound(List.of()));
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
                if (log.isSound()) {
                    throw e;
                }
            }
        }
    }
}
