package io.brooklet.broker.node;

import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.metadata.Controller;
import io.brooklet.broker.metadata.MetadataPublisher;
import io.brooklet.broker.metadata.MetadataShard;
import io.brooklet.broker.partition.LeaderClient;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.Quorum;
import io.brooklet.broker.replication.Replication;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.transaction.MarkerWriter;
import io.brooklet.coordinator.metadata.MetadataStateMachine;
import io.brooklet.coordinator.sharepartition.ShareCoordinatorClient;
import io.brooklet.coordinator.transaction.TransactionCoordinatorClient;
import io.brooklet.coordinator.transaction.TransactionParticipants;
import io.brooklet.storage.DataFolders;
import io.brooklet.storage.LogStore;
import io.brooklet.storage.log.Log;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Everything that differs between a single broker and a node of a cluster: leadership, replication and routing to
 * coordinators. A starting node calls {@link #openMetadata}, {@link #participants} and {@link #serve} in that order.
 */
public interface ReplicationMode extends Leadership, Replication, AutoCloseable {

    /** The extension that makes a node of a cluster. */
    interface Provider {
        /** Returns once the folders belong to the cluster. Their first start waits for the other nodes. */
        ReplicationMode join(
                BrokerSettings settings, BrokerEnvironment environment, DataFolders folders, Leadership.Node self)
                throws IOException;
    }

    /** The recovered metadata log, and the parts of the broker that are kept up to date from it. */
    record Metadata(
            Log log,
            LogStore store,
            Partitions partitions,
            MetadataPublisher publisher,
            Supplier<MetadataStateMachine> newMachine) {}

    /** Clients for the transaction and share coordinators, which may be on other nodes. */
    record CoordinatorClients(TransactionCoordinatorClient transactions, ShareCoordinatorClient shares) {}

    /** Returns once this node's partitions are those of the committed metadata. */
    MetadataShard openMetadata(Metadata metadata) throws IOException;

    long metadataEndOffset();

    /** Blocks for a few seconds at most, and returns whether this node then has every change made before the call. */
    default boolean catchUpMetadata() {
        return true;
    }

    TransactionParticipants participants(MarkerWriter markers, Controller controller);

    /** It works once the metadata is open. */
    LeaderClient leaderClient();

    /** From now on, has each coordinator's shard loaded while this node leads its partition. */
    CoordinatorClients serve(Coordinators coordinators);

    /** Null for a broker that is alone. */
    @Nullable
    Quorum quorum();

    /** Hands over leadership before a clean stop, while clients are still being served. */
    void retire();

    @Override
    void close();
}
