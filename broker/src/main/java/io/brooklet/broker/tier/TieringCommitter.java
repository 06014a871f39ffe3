package io.brooklet.broker.tier;

import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.replication.LogCommand;
import io.brooklet.storage.remote.RemoteSegment;
import io.brooklet.storage.tier.TieringLeader;
import io.brooklet.wire.ErrorCode;
import java.io.IOException;

/** Makes the offloader's changes as commands of a partition that this node leads. It blocks until they are committed. */
record TieringCommitter(Partition partition) implements TieringLeader {
    @Override
    public void rollAt(long endOffset) throws IOException {
        commit(new LogCommand.Roll(endOffset));
    }

    @Override
    public void record(RemoteSegment uploaded) throws IOException {
        commit(new LogCommand.Uploaded(uploaded));
    }

    /** Whoever leads next finds what is left to do, so to have lost the partition is no failure. */
    private void commit(LogCommand command) throws IOException {
        ErrorCode error = partition.commit(command).join();
        if (error != ErrorCode.NONE && error != ErrorCode.NOT_LEADER_OR_FOLLOWER) {
            throw new IOException(
                    partition.id() + " could not store a change (" + error + "). The broker's log says why.");
        }
    }
}
