package io.brooklet.cluster.raft;

import static java.util.Objects.requireNonNull;

import io.brooklet.cluster.member.Waiting;
import io.brooklet.cluster.replica.UnfitException;
import io.brooklet.server.partition.Partition;
import io.brooklet.wire.TopicIdPartition;
import java.io.IOException;
import java.util.HashMap;
import java.util.concurrent.CompletionException;
import org.apache.ratis.server.protocol.TermIndex;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Syncs a Raft group's logs, and keeps its {@link Mark}. Any thread may use it. */
final class Checkpoints {
    private static final Logger LOG = LoggerFactory.getLogger(Checkpoints.class);
    private static final int RETRY_MS = 100;

    private final Context context;
    private final int group;
    private volatile Mark mark;

    Checkpoints(Context context, int group) throws IOException {
        this.context = context;
        this.group = group;
        mark = Mark.read(context.replicas().disk(), context.folder(), context.nameOf(group));
    }

    Mark mark() {
        return mark;
    }

    /** Moves the mark to an entry up to which all has been applied. */
    synchronized void advanceTo(TermIndex applied) throws IOException {
        if (applied.getIndex() <= mark.index()) {
            return;
        }
        var endOffsets = new HashMap<TopicIdPartition, Long>();
        for (TopicIdPartition id : context.replicas().of(group)) {
            Partition partition = context.replicas().find(id);
            if (partition != null && partition.log().endOffset() > 0) {
                endOffsets.put(id, partition.log().endOffset());
                sync(id, partition);
            }
        }
        var moved = new Mark(applied.getTerm(), applied.getIndex(), endOffsets);
        moved.write(context.replicas().disk(), context.folder(), context.nameOf(group));
        mark = moved;
    }

    /** At a start, waits until every log that is damaged, or shorter than the mark says, has been copied from another node. */
    void mendLogs() throws IOException {
        var waiting = new Waiting(LOG);
        for (TopicIdPartition id : context.replicas().of(group)) {
            long endOffset = mark.endOffsets().getOrDefault(id, 0L);
            while (!reaches(id, endOffset)) {
                try {
                    context.borrower().mend(id, endOffset);
                } catch (IOException e) {
                    waiting.report("This node has lost records, and waits because " + e.getMessage() + ".");
                    context.peers().pause(RETRY_MS);
                }
            }
        }
    }

    private boolean reaches(TopicIdPartition id, long endOffset) {
        try {
            Partition partition = context.replicas().find(id);
            return partition == null || partition.log().endOffset() >= endOffset;
        } catch (UnfitException e) {
            return false;
        }
    }

    private void sync(TopicIdPartition id, Partition partition) throws IOException {
        try {
            partition.log().flush().join();
        } catch (CompletionException e) {
            if (context.replicas().find(id) != null) { // Or else its topic has been deleted meanwhile.
                throw new IOException(requireNonNull(e.getCause()).getMessage(), e);
            }
        }
    }
}
