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

    private final RaftServices context;
    private final int group;
    private final RaftCheckpointer checkpoints;

    ReplicaRepair(RaftServices context, int group, RaftCheckpointer checkpoints) {
        this.context = context;
        this.group = group;
        this.checkpoints = checkpoints;
    }

    /** At startup, waits until every log is undamaged and reaches its checkpointed end offset. */
    void mendAll(ToLongFunction<TopicIdPartition> syncedEndOffset) throws IOException {
        var waiting = new WaitLogger(LOG);
        for (TopicIdPartition id : context.replicas().of(group)) {
            long endOffset = syncedEndOffset.applyAsLong(id);
            while (!reaches(id, endOffset)) {
                try {
                    context.borrower()
                            .mend(
                                    id,
                                    new LogSnapshotSender.Need(
                                            group, checkpoints.mark().index()),
                                    endOffset);
                } catch (IOException e) {
                    waiting.report("This node has lost records, and waits because " + e.getMessage() + ".");
                    context.peers().pause(RETRY_MS);
                }
            }
        }
    }

    /** The logs in which a reader or the cleaner has found corruption, or that had a disk failure. */
    List<TopicIdPartition> unfit() {
        return context.replicas().of(group).stream()
                .filter(id -> !reaches(id, 0))
                .toList();
    }

    /** Needs the group's lock. Entries up to the index are not applied again, so the copy must include them. */
    void mend(TopicIdPartition id, long appliedIndex) throws IOException {
        RaftCheckpoint mark = checkpoints.mark();
        context.borrower()
                .mend(
                        id,
                        new LogSnapshotSender.Need(group, Math.max(appliedIndex, mark.index())),
                        mark.endOffsetOf(id));
    }

    private boolean reaches(TopicIdPartition id, long endOffset) {
        try {
            Partition partition = context.replicas().find(id);
            return partition == null || partition.log().endOffset() >= endOffset;
        } catch (ReplicaDamagedException e) {
            return false;
        }
    }
}
