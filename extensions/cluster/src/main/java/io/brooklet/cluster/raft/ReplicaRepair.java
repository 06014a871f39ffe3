package io.brooklet.cluster.raft;

import io.brooklet.broker.partition.Partition;
import io.brooklet.cluster.member.WaitLogger;
import io.brooklet.cluster.replica.LogSnapshotSender;
import io.brooklet.cluster.replica.ReplicaDamagedException;
import io.brooklet.wire.TopicIdPartition;
import java.io.IOException;
import java.util.List;
import java.util.function.ToLongFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Replaces a Raft group's damaged or truncated partition logs with copies from up-to-date peers. */
final class ReplicaRepair {
    private static final Logger LOG = LoggerFactory.getLogger(ReplicaRepair.class);
    private static final int RETRY_MS = 100;

    private final RaftServices services;
    private final int group;
    private final RaftCheckpointer checkpointer;

    ReplicaRepair(RaftServices services, int group, RaftCheckpointer checkpointer) {
        this.services = services;
        this.group = group;
        this.checkpointer = checkpointer;
    }

    /** At startup, waits until every log is undamaged and reaches its checkpointed end offset. */
    void repairAll(ToLongFunction<TopicIdPartition> syncedEndOffset) throws IOException {
        var waiting = new WaitLogger(LOG);
        for (TopicIdPartition id : services.replicas().of(group)) {
            long endOffset = syncedEndOffset.applyAsLong(id);
            while (!reaches(id, endOffset)) {
                try {
                    services.snapshotFetcher()
                            .repair(
                                    id,
                                    new LogSnapshotSender.RequiredEntry(
                                            group, checkpointer.checkpoint().index()),
                                    endOffset);
                } catch (IOException e) {
                    waiting.report("This node has lost records, and waits because " + e.getMessage() + ".");
                    services.peers().pause(RETRY_MS);
                }
            }
        }
    }

    /** The logs in which a reader or the cleaner has found corruption, or that had a disk failure. */
    List<TopicIdPartition> damaged() {
        return services.replicas().of(group).stream()
                .filter(id -> !reaches(id, 0))
                .toList();
    }

    /** Needs the group's lock. Entries up to the index are not applied again, so the copy must include them. */
    void repair(TopicIdPartition id, long appliedIndex) throws IOException {
        RaftCheckpoint checkpoint = checkpointer.checkpoint();
        services.snapshotFetcher()
                .repair(
                        id,
                        new LogSnapshotSender.RequiredEntry(group, Math.max(appliedIndex, checkpoint.index())),
                        checkpoint.endOffsetOf(id));
    }

    private boolean reaches(TopicIdPartition id, long endOffset) {
        try {
            Partition partition = services.replicas().find(id);
            return partition == null || partition.log().endOffset() >= endOffset;
        } catch (ReplicaDamagedException e) {
            return false;
        }
    }
}
