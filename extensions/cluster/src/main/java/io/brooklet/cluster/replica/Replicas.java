package io.brooklet.cluster.replica;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.node.ReplicationMode;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.PartitionLifecycle;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.replication.LogCommand;
import io.brooklet.broker.replication.Replication;
import io.brooklet.cluster.member.RaftGroupDefinition;
import io.brooklet.coordinator.metadata.ClusterLayout;
import io.brooklet.coordinator.metadata.Placement;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.storage.LogStore;
import io.brooklet.storage.disk.Disk;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** All of this node's replicas by topic id, including the metadata log. Applies committed commands to them. */
public final class Replicas {
    private final int self;
    private final MetadataReplica metadata;
    private final Partitions partitions;
    private final PartitionLifecycle lifecycle;
    private final LogStore store;
    private final Disk disk;

    private volatile GroupIndex index = new GroupIndex(-1, Map.of());

    /** A change to a replica. */
    interface Change<T> {
        T make() throws IOException;
    }

    private record GroupIndex(long version, Map<Integer, List<TopicIdPartition>> byGroup) {}

    public Replicas(int self, MetadataReplica metadata, ReplicationMode.Metadata found, Disk disk) {
        this.self = self;
        this.metadata = metadata;
        this.disk = disk;
        partitions = found.partitions();
        lifecycle = found.publisher().partitions();
        store = found.store();
    }

    public MetadataReplica metadata() {
        return metadata;
    }

    public Partitions partitions() {
        return partitions;
    }

    public Disk disk() {
        return disk;
    }

    /** Null if there is no such partition, or the cluster has not placed it yet. */
    public @Nullable Placement placementOf(@Nullable Topic topic, int partition) {
        return topic == null
                        || partition < 0
                        || partition >= topic.placements().size()
                        || metadata.layout().baseEpoch() == ClusterLayout.NONE.baseEpoch()
                ? null
                : topic.placements().get(partition);
    }

    public @Nullable Placement placementOf(TopicIdPartition id) {
        return placementOf(partitions.topic(id.topicId()), id.partition());
    }

    /** A node has the partitions that are on it or are moving to it. Until they are placed, it keeps all that it has. */
    public boolean isHosted(Topic topic, int partition) {
        Placement placement = placementOf(topic, partition);
        return placement == null
                || placement.replicas().contains(self)
                || topic.replicas().get(partition).contains(self);
    }

    public boolean isIn(int group, TopicIdPartition id) {
        if (group == RaftGroupDefinition.METADATA) {
            return id.equals(MetadataReplica.ID);
        }
        Placement placement = placementOf(id);
        return placement != null && placement.group() == group;
    }

    /** The offset that a replica must reach even if its Raft group has never written to it. */
    public long minEndOffsetOf(TopicIdPartition id) {
        Placement placement = placementOf(id);
        return placement == null ? 0 : placement.minEndOffset();
    }

    /** Null if it has been deleted, or has moved away. The caller must have seen the topic's creation published. */
    public @Nullable Partition find(TopicIdPartition id) throws ReplicaDamagedException {
        Result<Partition> found =
                id.equals(MetadataReplica.ID) ? metadata.partition().asReplica() : partitions.replica(id);
        if (found instanceof Result.Ok<Partition> open && open.value().log().isHealthy()) {
            return open.value();
        }
        Topic topic = partitions.topic(id.topicId());
        if (id.equals(MetadataReplica.ID)
                || (topic != null && topic.hasPartition(id.partition()) && isHosted(topic, id.partition()))) {
            throw new ReplicaDamagedException("its copy of " + nameOf(id) + " is offline");
        }
        return null;
    }

    /** The partitions that are in the Raft group now. */
    public List<TopicIdPartition> of(int group) {
        if (group == RaftGroupDefinition.METADATA) {
            return List.of(MetadataReplica.ID);
        }
        GroupIndex known = index;
        long version = partitions.version();
        if (known.version != version) {
            known = new GroupIndex(version, new HashMap<>());
            for (Topic topic : partitions.topics()) {
                for (int i = 0; i < topic.placements().size(); i++) {
                    known.byGroup
                            .computeIfAbsent(topic.placements().get(i).group(), first -> new ArrayList<>())
                            .add(new TopicIdPartition(topic.id(), i));
                }
            }
            index = known;
        }
        return known.byGroup.getOrDefault(group, List.of());
    }

    public String nameOf(TopicIdPartition id) {
        return partitions.named(id).map(TopicPartition::toString).orElse("the metadata log");
    }

    /** Applies a committed command, unless the log has it already. It throws, having changed nothing, if the log cannot take it. */
    public CompletableFuture<ErrorCode> apply(TopicIdPartition id, LogCommand command) throws IOException {
        Partition partition = find(id);
        if (partition == null) {
            return completedFuture(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
        }
        RecordBatch batch = command instanceof LogCommand.Append append ? append.batch() : null;
        long endOffset = partition.log().endOffset();
        boolean isRepeat = batch != null && batch.nextOffset() <= endOffset;
        if (batch != null && !isRepeat && batch.baseOffset() != endOffset) {
            throw new ReplicaDamagedException("its copy of " + nameOf(id) + " ends at offset " + endOffset
                    + ", and not at " + batch.baseOffset());
        }
        CompletableFuture<ErrorCode> result = isRepeat ? Replication.DONE : partition.apply(command);
        boolean isMetadata = id.equals(MetadataReplica.ID);
        if ((isMetadata || result.isDone()) && result.join() == ErrorCode.KAFKA_STORAGE_ERROR) {
            throw new IOException("the disk has failed " + nameOf(id));
        }
        if (isMetadata && batch != null) {
            metadata.publish(batch);
        }
        return result;
    }

    /**
     * Makes a change of a copy that is under way, and throws if the copy is no longer wanted. No placement is published
     * meanwhile, so a late copy cannot touch a log that another Raft group has begun to write.
     */
    <T> T changeIf(BooleanSupplier isWanted, Change<T> change) throws IOException {
        synchronized (lifecycle) {
            if (!isWanted.getAsBoolean()) {
                throw new IOException("the partition has been reassigned or deleted meanwhile");
            }
            return change.make();
        }
    }

    Path draftFolder() {
        return store.draftFolder();
    }

    /** Replaces a log with the folder that a {@link io.brooklet.storage.log.LogSnapshotWriter} has finished. See {@link #changeIf}. */
    void replaceIf(BooleanSupplier isWanted, TopicIdPartition id, Path draft) throws IOException {
        if (id.equals(MetadataReplica.ID)) {
            metadata.replace(draft);
        } else {
            lifecycle.prepareToReplace(id, draft);
            changeIf(isWanted, () -> lifecycle.replace(id, draft));
        }
    }
}
