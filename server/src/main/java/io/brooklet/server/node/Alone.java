package io.brooklet.server.node;

import static java.util.Objects.requireNonNull;

import io.brooklet.coordinator.shard.Shard;
import io.brooklet.coordinator.transaction.Participants;
import io.brooklet.server.partition.Appended;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.partition.PartitionShardLog;
import io.brooklet.server.replication.Leadership;
import io.brooklet.server.replication.Quorum;
import io.brooklet.server.replication.SingleNode;
import io.brooklet.server.topic.Controller;
import io.brooklet.server.topic.MetadataShard;
import io.brooklet.server.topic.PublishedLog;
import io.brooklet.server.topic.Publisher;
import io.brooklet.server.transaction.LocalParticipants;
import io.brooklet.server.transaction.Markers;
import io.brooklet.storage.DataFolder;
import io.brooklet.storage.DataFolders;
import io.brooklet.time.Clock;
import io.brooklet.wire.Result;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** The role of a broker with no others: every coordinator and partition is its own. */
final class Alone extends SingleNode implements Role {
    private final Clock clock;
    private final Coordinators.Threads threads;
    private @Nullable Metadata metadata;

    private Alone(Leadership.Node self, int leaderEpoch, Clock clock, Coordinators.Threads threads) {
        super(self, leaderEpoch);
        this.clock = clock;
        this.threads = threads;
    }

    /** One node's copy may lack what the others have acknowledged, and whatever it took alone they would never get. */
    static Alone in(DataFolders folders, Leadership.Node self, Clock clock, Coordinators.Threads threads)
            throws IOException {
        for (DataFolder folder : folders.all()) {
            if (folder.isReplica()) {
                throw new IOException(
                        "The data folder " + folder.path() + " belongs to a node of the cluster " + folders.clusterId()
                                + ": set controller.quorum.voters. If the other nodes are lost for good, delete its "
                                + DataFolder.CLUSTER_FOLDER + " folder to run it alone.");
            }
        }
        return new Alone(self, folders.leaderEpoch(), clock, threads);
    }

    @Override
    public MetadataShard openMetadata(Metadata found) throws IOException {
        metadata = found;
        var log = new PublishedLog(
                new PartitionShardLog(new Partition(METADATA, found.log(), this, this, clock), clock),
                found.publisher(),
                threads.publisher());
        var shard = new Shard<>("the metadata log", found.newMachine(), log, threads.coordinator(), clock);
        try {
            shard.load().join();
            return shard::submit;
        } catch (CompletionException e) {
            throw Publisher.unreadable(requireNonNull(e.getCause()));
        }
    }

    @Override
    public long metadataEndOffset() {
        return requireNonNull(metadata).log().endOffset();
    }

    @Override
    public Participants participants(Markers markers, Controller controller) {
        return new LocalParticipants(markers, controller, this);
    }

    @Override
    public CompletableFuture<Result<Appended>> appendAtLeader(Partition replica, RecordBatch batch) {
        return replica.append(batch);
    }

    @Override
    public Routes serve(Machines machines) {
        machines.load(partition -> true).join();
        return new Routes(machines.transactions(), machines.delivery());
    }

    @Override
    public @Nullable Quorum quorum() {
        return null;
    }

    @Override
    public void retire() {
        // There is nobody to hand anything to.
    }

    @Override
    public void close() {
        // Its logs and threads are the node's.
    }
}
