package io.brooklet.cluster.raft;

import static java.util.Objects.requireNonNull;

import io.brooklet.broker.partition.Partition;
import io.brooklet.cluster.member.RaftGroupDefinition;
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

    private final RaftServices services;
    private final RaftGroupDefinition group;
    private volatile RaftCheckpoint checkpoint;

    RaftCheckpointer(RaftServices services, RaftGroupDefinition group) throws IOException {
        this.services = services;
        this.group = group;
        checkpoint = RaftCheckpoint.read(services.replicas().disk(), services.folder(), group.name());
        Path raftFolder = services.folderOf(group);
        if (checkpoint.term() > 0 && !Files.isDirectory(raftFolder)) {
            throw new IOException(
                    raftFolder
                            + " is missing, so this node has forgotten its votes: empty its data directory, and it will copy the others'.");
        }
    }

    RaftCheckpoint checkpoint() {
        return checkpoint;
    }

    /** Advances the checkpoint to an entry up to which everything has been applied. */
    synchronized void advanceTo(TermIndex applied) throws IOException {
        if (applied.getIndex() <= checkpoint.index()) {
            return;
        }
        var endOffsets = new HashMap<TopicIdPartition, Long>();
        for (TopicIdPartition id : services.replicas().of(group.number())) {
            Partition partition = services.replicas().find(id);
            if (partition != null && partition.log().endOffset() > 0) {
                endOffsets.put(id, partition.log().endOffset());
                sync(id, partition);
            }
        }
        // If the metadata log lost these topics, recovery would set their folders aside.
        endOffsets.putIfAbsent(
                MetadataReplica.ID, services.replicas().metadata().knownOffset());
        var moved = new RaftCheckpoint(applied.getTerm(), applied.getIndex(), endOffsets);
        moved.write(services.replicas().disk(), services.folder(), group.name());
        checkpoint = moved;
    }

    private void sync(TopicIdPartition id, Partition partition) throws IOException {
        try {
            partition.log().flush().join();
        } catch (CompletionException e) {
            if (services.replicas().find(id) != null) { // Or else it has been deleted or moved meanwhile.
                throw new IOException(requireNonNull(e.getCause()).getMessage(), e);
            }
        }
    }
}
