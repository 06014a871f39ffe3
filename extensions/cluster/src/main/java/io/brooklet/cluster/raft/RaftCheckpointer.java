package io.brooklet.cluster.raft;

import static java.util.Objects.requireNonNull;

import io.brooklet.broker.partition.Partition;
import io.brooklet.cluster.replica.MetadataReplica;
import io.brooklet.wire.TopicIdPartition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.concurrent.CompletionException;
import org.apache.ratis.server.protocol.TermIndex;

/** Syncs a Raft group's partition logs, and then writes its {@link RaftCheckpoint}. It is thread-safe. */
final class RaftCheckpointer {

    private final RaftServices context;
    private final int group;
    private volatile RaftCheckpoint mark;

    RaftCheckpointer(RaftServices context, int group) throws IOException {
        this.context = context;
        this.group = group;
        mark = RaftCheckpoint.read(context.replicas().disk(), context.folder(), context.nameOf(group));
        Path raftFolder = context.folder().resolve(context.nameOf(group));
        if (mark.term() > 0 && !Files.isDirectory(raftFolder)) {
            throw new IOException(
                    raftFolder
                            + " is missing, so this node has forgotten its votes: empty its data folder, and it will copy the others'.");
        }
    }

    RaftCheckpoint mark() {
        return mark;
    }

    /** Advances the checkpoint to an entry up to which everything has been applied. */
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
        // If the metadata log lost these topics, recovery would set their folders aside.
        endOffsets.putIfAbsent(MetadataReplica.ID, context.replicas().metadata().knownOffset());
        var moved = new RaftCheckpoint(applied.getTerm(), applied.getIndex(), endOffsets);
        moved.write(context.replicas().disk(), context.folder(), context.nameOf(group));
        mark = moved;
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
