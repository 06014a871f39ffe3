package io.brooklet.server.node;

import io.brooklet.coordinator.delivery.Deliveries;
import io.brooklet.coordinator.metadata.MetadataMachine;
import io.brooklet.coordinator.transaction.Enrolments;
import io.brooklet.coordinator.transaction.Participants;
import io.brooklet.server.partition.Appended;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.replication.Leadership;
import io.brooklet.server.replication.Quorum;
import io.brooklet.server.replication.Replication;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.topic.Controller;
import io.brooklet.server.topic.MetadataShard;
import io.brooklet.server.topic.Publisher;
import io.brooklet.server.transaction.Markers;
import io.brooklet.storage.DataFolders;
import io.brooklet.storage.LogStore;
import io.brooklet.storage.log.Log;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that differs between a broker that is alone and one node of a cluster. A starting node calls {@link #openMetadata},
 * {@link #participants} and {@link #serve} in that order.
 */
public interface Role extends Leadership, Replication, AutoCloseable {
    /** The name under which {@link #leaderOf} knows the metadata log. No topic can have it. */
    TopicPartition METADATA = new TopicPartition("(metadata)", 0);

    /** The extension that makes a node of a cluster. */
    interface Provider {
        /** Returns once the folders belong to the cluster. Their first start waits for the other nodes. */
        Role join(BrokerSettings settings, Surroundings world, DataFolders folders, Leadership.Node self)
                throws IOException;
    }

    /** The metadata log as it was found, and what follows it. */
    record Metadata(Log log, LogStore store, Publisher publisher, Supplier<MetadataMachine> newMachine) {}

    /** The ways to the coordinators that a partition's leader needs, wherever they are. */
    record Routes(Enrolments enrolments, Deliveries deliveries) {}

    /** Returns once this node's partitions are those of the committed metadata. */
    MetadataShard openMetadata(Metadata metadata) throws IOException;

    long metadataEndOffset();

    Participants participants(Markers markers, Controller controller);

    /** Appends a batch of the broker's own, which has no producer, through the partition's leader. Batches keep their order. */
    CompletableFuture<Result<Appended>> appendAtLeader(Partition replica, RecordBatch batch);

    /** From now on, has each coordinator's shard loaded while this node leads its partition. */
    Routes serve(Machines machines);

    /** Null for a broker that is alone. */
    @Nullable
    Quorum quorum();

    /** Prepares a clean stop, while clients are still being served. */
    void retire();

    @Override
    void close();
}
