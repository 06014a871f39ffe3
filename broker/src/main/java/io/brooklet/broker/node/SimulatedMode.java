package io.brooklet.broker.node;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.metadata.Controller;
import io.brooklet.broker.metadata.MetadataShard;
import io.brooklet.broker.partition.LeaderClient;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.replication.LogCommand;
import io.brooklet.broker.replication.Quorum;
import io.brooklet.broker.replication.Replica;
import io.brooklet.broker.replication.ReplicaAssignments;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.SimulationSettings;
import io.brooklet.broker.simulation.BrokerView;
import io.brooklet.broker.simulation.SimulatedBrokers;
import io.brooklet.broker.transaction.LocalParticipants;
import io.brooklet.broker.transaction.MarkerWriter;
import io.brooklet.coordinator.metadata.MetadataStateMachine;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.transaction.TransactionParticipants;
import io.brooklet.storage.DataFolders;
import io.brooklet.time.Clock;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.TopicPartition;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One store that appears as several brokers. It commits as a single broker does, and the broker's own work, such as
 * markers and retention, sees every partition that has a leader as its own. Clients are served through a {@link BrokerView}.
 */
public final class SimulatedMode implements ReplicationMode, SimulatedBrokers.Store {
    private static final Logger LOG = LoggerFactory.getLogger(SimulatedMode.class);

    /** Storing the leader epoch takes a sync, so it is stored well ahead. */
    private static final int EPOCH_BLOCK = 1_000;

    private final StandaloneMode single;
    private final DataFolders folders;
    private final SimulatedBrokers brokers;
    private final Executor publisherThread;
    private final boolean selectsByRack;
    private volatile @Nullable Metadata metadata;
    private volatile @Nullable Coordinators coordinators;

    SimulatedMode(
            BrokerSettings settings,
            DataFolders folders,
            List<Node> nodes,
            Clock clock,
            CoordinatorLoader.Threads threads)
            throws IOException {
        var simulation = new SimulationSettings(settings);
        this.folders = folders;
        single = StandaloneMode.in(folders, nodes.get(0), clock, threads);
        brokers = new SimulatedBrokers(
                nodes, this, folders.leaderEpoch(), simulation.maxLagMs(), clock, threads.publisher());
        publisherThread = threads.publisher();
        selectsByRack = simulation.selectsByRack();
    }

    public SimulatedBrokers brokers() {
        return brokers;
    }

    BrokerView viewOf(int brokerId) {
        return new BrokerView(brokerId, this, brokers, selectsByRack);
    }

    @Override
    public CompletableFuture<ErrorCode> commit(Replica replica, LogCommand command) {
        if (replica instanceof Partition partition && command instanceof LogCommand.Append) {
            partition.limitHighWatermark(brokers.highWatermarkLimit(replica.id()));
        }
        return single.commit(replica, command);
    }

    @Override
    public boolean hasMinInSync(Replica replica) {
        return brokers.highWatermarkLimit(replica.id()) >= 0;
    }

    @Override
    public int localNodeId() {
        return single.localNodeId();
    }

    @Override
    public boolean isLocal(int nodeId) {
        return nodeId != NOBODY;
    }

    /** The controllers are not simulated, and every broker takes their requests. */
    @Override
    public int controllerId() {
        return nodes().stream().mapToInt(Node::id).findFirst().orElse(NOBODY);
    }

    @Override
    public List<Integer> nodeIds() {
        return brokers.ids();
    }

    @Override
    public List<Node> nodes() {
        return brokers.liveBrokers();
    }

    @Override
    public boolean seesMajority() {
        return true;
    }

    @Override
    public Leader leaderOf(TopicPartition partition) {
        Leader simulated = brokers.leaderOf(partition);
        return simulated != null ? simulated : single.leaderOf(partition);
    }

    @Override
    public ReplicaAssignments assignments() {
        return brokers;
    }

    /** A change is answered only once the leaders and ISRs reflect it. */
    @Override
    public MetadataShard openMetadata(Metadata found) throws IOException {
        metadata = found;
        MetadataShard shard = single.openMetadata(found);
        return new MetadataShard() {
            @Override
            public <T> CompletableFuture<T> submit(
                    Function<ErrorCode, T> refusal, BiFunction<MetadataStateMachine, Step, T> operation) {
                return shard.submit(refusal, operation)
                        .thenApplyAsync(
                                result -> {
                                    brokers.refresh();
                                    return result;
                                },
                                publisherThread);
            }
        };
    }

    @Override
    public long metadataEndOffset() {
        return single.metadataEndOffset();
    }

    @Override
    public TransactionParticipants participants(MarkerWriter markers, Controller controller) {
        return new LocalParticipants(markers, controller, this);
    }

    @Override
    public LeaderClient leaderClient() {
        return single.leaderClient();
    }

    @Override
    public CoordinatorClients serve(Coordinators loaded) {
        coordinators = loaded;
        return single.serve(loaded);
    }

    @Override
    public @Nullable Quorum quorum() {
        return null;
    }

    @Override
    public Partitions partitions() {
        return requireNonNull(metadata).partitions();
    }

    @Override
    public BrokerSettings settings() {
        return requireNonNull(metadata).publisher().settings().get();
    }

    /** The next run starts every partition at the stored epoch, which must not be below any that a client has seen. */
    @Override
    public void recordEpoch(int epoch) {
        try {
            if (epoch > folders.leaderEpoch()) {
                folders.raiseLeaderEpochAbove(epoch + EPOCH_BLOCK);
            }
        } catch (IOException e) {
            LOG.warn(
                    "The leader epoch could not be stored, so clients may need a restart after the broker's: {}",
                    e.toString());
        }
    }

    @Override
    public void truncate(Partition partition, long endOffset) {
        LOG.info(
                "Truncating {} from offset {} to {}, where its new leader's log ends.",
                partition.id(),
                partition.log().endOffset(),
                endOffset);
        requireNonNull(metadata).publisher().partitions().truncate(partition, endOffset);
    }

    @Override
    public CompletableFuture<?> reloadCoordinator(TopicPartition partition, boolean hasLeader) {
        Coordinators loaded = requireNonNull(coordinators);
        loaded.unload(partition::equals);
        return hasLeader ? loaded.load(partition::equals) : completedFuture(null);
    }

    @Override
    public void retire() {
        single.retire();
    }

    @Override
    public void close() {
        single.close();
    }
}
