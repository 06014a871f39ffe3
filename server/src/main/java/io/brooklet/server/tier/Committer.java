package io.brooklet.server.tier;

import io.brooklet.server.partition.Partition;
import io.brooklet.server.replication.LogCommand;
import io.brooklet.storage.remote.RemoteSegment;
import io.brooklet.storage.tier.Leader;
import io.brooklet.wire.ErrorCode;
import java.io.IOException;

/** Makes the offloader's changes as commands of a partition that this node leads. It blocks until they are committed. */
record Committer(Partition partition) implements Leader {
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
        if (partition.commit(command).join() == ErrorCode.KAFKA_STORAGE_ERROR) {
            throw new IOException("The disk failed " + partition.id() + ". The broker's log says how.");
        }
    }
}
