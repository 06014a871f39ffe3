package io.brooklet.broker.node;

import static java.util.Objects.requireNonNull;

import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.metadata.Controller;
import io.brooklet.broker.metadata.MetadataPublisher;
import io.brooklet.broker.metadata.MetadataShard;
import io.brooklet.broker.metadata.PublishingMetadataLog;
import io.brooklet.broker.partition.LeaderClient;
import io.brooklet.broker.partition.LocalLeaderClient;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.PartitionShardLog;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.LogCommand;
import io.brooklet.broker.replication.Quorum;
import io.brooklet.broker.replication.Replica;
import io.brooklet.broker.transaction.LocalParticipants;
import io.brooklet.broker.transaction.MarkerWriter;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.shard.Shard;
import io.brooklet.coordinator.transaction.TransactionParticipants;
import io.brooklet.storage.DataFolder;
import io.brooklet.storage.DataFolders;
import io.brooklet.time.Clock;
import io.brooklet.time.Scheduler;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.TopicPartition;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A broker with no other nodes. It leads every partition and coordinator, and commits a command by applying it. */
public final class StandaloneMode implements ReplicationMode {
    private final Node self;
    private final Leader leader;
    private final Clock clock;
    private final Scheduler coordinatorThread;
    private final Executor publisherThread;
    private @Nullable Metadata metadata;

    public StandaloneMode(
            Node self, int leaderEpoch, Clock clock, Scheduler coordinatorThread, Executor publisherThread) {
        this.self = self;
        leader = new Leader(self.id(), leaderEpoch, List.of(self.id()), List.of(self.id()));
        this.clock = clock;
        this.coordinatorThread = coordinatorThread;
        this.publisherThread = publisherThread;
    }

    /**
     * Refuses a cluster node's folder. It may lack records that the others acknowledged, and they would never get the
     * ones written here.
     */
    static StandaloneMode in(DataFolders folders, Leadership.Node self, Clock clock, CoordinatorLoader.Threads threads)
            throws IOException {
        for (DataFolder folder : folders.all()) {
            if (folder.isReplica()) {
                throw new IOException("The data directory " + folder.path() + " belongs to a node of the cluster "
                        + folders.clusterId()
                        + ": set controller.quorum.voters. If the other nodes are lost for good, delete its "
                        + DataFolder.CLUSTER_FOLDER + " directory to run it alone.");
            }
        }
        return new StandaloneMode(self, folders.leaderEpoch(), clock, threads.coordinator(), threads.publisher());
    }

    @Override
    public CompletableFuture<ErrorCode> commit(Replica replica, LogCommand command) {
        return replica.apply(command);
    }

    @Override
    public int localNodeId() {
        return self.id();
    }

    @Override
    public int controllerId() {
        return self.id();
    }

    @Override
    public List<Integer> nodeIds() {
        return leader.replicas();
    }

    @Override
    public List<Node> nodes() {
        return List.of(self);
    }

    @Override
    public Leader leaderOf(TopicPartition partition) {
        return leader;
    }

    @Override
    public MetadataShard openMetadata(Metadata found) throws IOException {
        metadata = found;
        var log = new PublishingMetadataLog(
                new PartitionShardLog(new Partition(METADATA, found.log(), this, this, clock), clock),
                found.publisher(),
                publisherThread);
        var shard = new Shard<>("the metadata log", found.newMachine(), log, coordinatorThread, clock);
        try {
            shard.load().join();
            for (Topic topic : found.partitions().topics()) {
                if (!topic.placements().isEmpty()) {
                    FormerNodeCheck.requireEveryPartition(found.partitions(), shard::submit);
                    break;
                }
            }
            return shard::submit;
        } catch (CompletionException e) {
            throw MetadataPublisher.unreadable(requireNonNull(e.getCause()));
        }
    }

    @Override
    public long metadataEndOffset() {
        return requireNonNull(metadata).log().endOffset();
    }

    @Override
    public TransactionParticipants participants(MarkerWriter markers, Controller controller) {
        return new LocalParticipants(markers, controller, this);
    }

    @Override
    public LeaderClient leaderClient() {
        return new LocalLeaderClient(requireNonNull(metadata).partitions()::replica);
    }

    @Override
    public CoordinatorClients serve(Coordinators coordinators) {
        coordinators.load(partition -> true).join();
        return new CoordinatorClients(coordinators.transactions(), coordinators.shareCoordinator());
    }

    @Override
    public @Nullable Quorum quorum() {
        return null;
    }

    @Override
    public void retire() {
        // There is no other node to hand leadership to.
    }

    @Override
    public void close() {
        // The broker owns the logs and threads, and closes them itself.
    }
}
