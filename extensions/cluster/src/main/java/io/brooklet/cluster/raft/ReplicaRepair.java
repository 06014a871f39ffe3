package io.brooklet.cluster.raft;

import io.brooklet.broker.partition.Partition;
import io.brooklet.cluster.member.RaftGroupDefinition;
import io.brooklet.cluster.member.WaitLogger;
import io.brooklet.cluster.replica.LogSnapshotSender;
import io.brooklet.cluster.replica.ReplicaDamagedException;
import io.brooklet.wire.TopicIdPartition;
import java.io.IOException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Replaces a Raft group's damaged or truncated partition logs with copies from up-to-date peers. */
final class ReplicaRepair {
    private static final Logger LOG = LoggerFactory.getLogger(ReplicaRepair.class);
    private static final int RETRY_MS = 100;

    private final RaftServices services;
    private final RaftGroupDefinition group;
    private final RaftCheckpointer checkpointer;

    ReplicaRepair(RaftServices services, RaftGroupDefinition group, RaftCheckpointer checkpointer) {
        this.services = services;
        this.group = group;
        this.checkpointer = checkpointer;
    }

    /** The log has lost files if it ends below this. */
    long syncedEndOffset(TopicIdPartition id) {
        return Math.max(
                checkpointer.checkpoint().endOffsetOf(id), services.replicas().minEndOffsetOf(id));
    }

    /** Before the group runs, waits until every log is undamaged and reaches the offset, or its synced end if that is higher. */
    void repairAll(long minEndOffset) throws IOException {
        var waiting = new WaitLogger(LOG);
        for (TopicIdPartition id : services.replicas().of(group.number())) {
            while (isDamaged(id, minEndOffset)) {
                try {
                    repair(id, -1, minEndOffset);
                } catch (IOException e) {
                    waiting.report("This node has lost records, and waits because " + e.getMessage() + ".");
                    services.peers().pause(RETRY_MS);
                }
            }
        }
    }

    /** The logs that are short, or had a disk failure, or in which a reader or the cleaner has found corruption. */
    List<TopicIdPartition> damaged() {
        return services.replicas().of(group.number()).stream()
                .filter(id -> isDamaged(id, 0))
                .toList();
    }

    /** Needs the group's lock. Entries up to the index are not applied again, so the copy must include them. */
    void repair(TopicIdPartition id, long appliedIndex) throws IOException {
        repair(id, appliedIndex, 0);
    }

    private void repair(TopicIdPartition id, long appliedIndex, long minEndOffset) throws IOException {
        var required = new LogSnapshotSender.RequiredEntry(
                group.number(), Math.max(appliedIndex, checkpointer.checkpoint().index()));
        services.snapshotFetcher(group)
                .repair(id, group.others(services.self()), required, Math.max(minEndOffset, syncedEndOffset(id)));
    }

    /** An only replica cannot be repaired. It stays offline by itself, and the group goes on. */
    private boolean isDamaged(TopicIdPartition id, long minEndOffset) {
        if (group.replicas().size() == 1 || !services.replicas().isIn(group.number(), id)) {
            return false;
        }
        try {
            long endOffset = Math.max(minEndOffset, syncedEndOffset(id));
            Partition partition = services.replicas().find(id);
            return partition != null && partition.log().endOffset() < endOffset;
        } catch (ReplicaDamagedException e) {
            return true;
        }
    }
}
