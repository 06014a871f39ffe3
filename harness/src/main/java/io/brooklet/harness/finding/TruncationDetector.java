package io.brooklet.harness.finding;

import io.brooklet.broker.partition.Partition;
import io.brooklet.harness.journal.BoundedMap;
import io.brooklet.storage.log.LeaderEpochSearch;
import io.brooklet.storage.log.Log;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import java.io.IOException;
import java.util.Map;

/** Finds acknowledged records that a new leader's log does not have. */
final class TruncationDetector {
    private static final int MAX_ENTRIES = 5_000;

    private final BoundedMap<Writer, Acknowledged> acknowledged = new BoundedMap<>(MAX_ENTRIES);

    private record Writer(String clientId, TopicIdPartition partition, int leaderEpoch, short acks) {}

    /** The first and the last offset. Other producers' records may lie between them. */
    private record Acknowledged(long first, long last) {}

    /** The epoch must have been read after the append. */
    void onAcknowledged(String clientId, ProducedBatch batch, long offset, int leaderEpoch, short acks) {
        var writer = new Writer(
                clientId,
                new TopicIdPartition(batch.topicId(), batch.partition().partition()),
                leaderEpoch,
                acks);
        Acknowledged before = acknowledged.get(writer);
        acknowledged.put(
                writer,
                new Acknowledged(
                        before == null ? offset : before.first,
                        offset + batch.header().lastOffsetDelta()));
    }

    LogCheck check() {
        Map<Writer, Acknowledged> all = acknowledged.copy();
        return (partitions, tally) -> {
            for (Map.Entry<Writer, Acknowledged> each : all.entrySet()) {
                if (partitions.replica(each.getKey().partition) instanceof Result.Ok<Partition> found) {
                    check(found.value(), each.getKey(), each.getValue(), tally);
                }
            }
        };
    }

    private static void check(Partition partition, Writer writer, Acknowledged offsets, FindingTally tally)
            throws IOException {
        if (partition.leaderEpoch() <= writer.leaderEpoch) {
            return;
        }
        Log log = partition.log();
        // The cleaner also removes an epoch's last records.
        long end = log.config().compaction() != null
                ? log.endOffset()
                : new LeaderEpochSearch(log).endOf(writer.leaderEpoch);
        if (offsets.last >= end) {
            long first = Math.max(offsets.first, end);
            String evidence =
                    "Its records from offset " + first + " to " + offsets.last + " were acknowledged with acks="
                            + (writer.acks < 0 ? "all" : writer.acks) + ", and then lost with their leader.";
            tally.add(
                    true,
                    Finding.of(FindingKind.LOST_WRITE, writer.clientId, evidence)
                            .at(partition.id(), first, offsets.last)
                            .withFix("Set acks=all, min.insync.replicas=2 and unclean.leader.election.enable=false."));
        }
    }
}
