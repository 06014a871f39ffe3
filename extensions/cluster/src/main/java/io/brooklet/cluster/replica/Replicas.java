package io.brooklet.cluster.replica;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.PartitionLifecycle;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.replication.LogCommand;
import io.brooklet.cluster.member.RaftGroupLayout;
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
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** All of this node's replicas by topic id, including the metadata log. Applies committed commands to them. */
public record Replicas(
        RaftGroupLayout layout,
        MetadataReplica metadata,
        Partitions partitions,
        PartitionLifecycle lifecycle,
        LogStore store,
        Disk disk) {
    private static final CompletableFuture<ErrorCode> DONE = completedFuture(ErrorCode.NONE);

    /** Null if its topic has been deleted. The caller must have seen the topic's creation published. */
    public @Nullable Partition find(TopicIdPartition id) throws ReplicaDamagedException {
        Result<Partition> found =
                id.equals(MetadataReplica.ID) ? metadata.partition().asReplica() : partitions.replica(id);
        if (found instanceof Result.Ok<Partition> open && open.value().log().isHealthy()) {
            return open.value();
        }
        if (id.equals(MetadataReplica.ID) || partitions.topic(id.topicId()) != null) {
            throw new ReplicaDamagedException("its copy of " + nameOf(id) + " is offline");
        }
        return null;
    }

    public List<TopicIdPartition> of(int group) {
        if (group == RaftGroupLayout.METADATA_GROUP) {
            return List.of(MetadataReplica.ID);
        }
        var ids = new ArrayList<TopicIdPartition>();
        for (Topic topic : partitions.topics()) {
            topic.partitions().stream()
                    .filter(id -> layout.groupOf(new TopicPartition(topic.name(), id.partition())) == group)
                    .forEach(ids::add);
        }
        return ids;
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
        CompletableFuture<ErrorCode> result = isRepeat ? DONE : partition.apply(command);
        boolean isMetadata = id.equals(MetadataReplica.ID);
        if ((isMetadata || result.isDone()) && result.join() == ErrorCode.KAFKA_STORAGE_ERROR) {
            throw new IOException("the disk has failed " + nameOf(id));
        }
        if (isMetadata && batch != null) {
            metadata.publish(batch);
        }
        return result;
    }

    /** Replaces a log with the folder that a {@link io.brooklet.storage.log.LogSnapshotWriter} has finished. */
    void replace(TopicIdPartition id, Path draft) throws IOException {
        if (id.equals(MetadataReplica.ID)) {
            metadata.replace(draft);
        } else {
            lifecycle.replace(id, draft);
        }
    }
}
