package io.brooklet.broker.partition;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.LogCommand;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.TopicSettings;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.storage.LogStore;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens, reconfigures and deletes the partitions' logs as the metadata log changes, and records the result in {@link Partitions}. */
public final class PartitionLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(PartitionLifecycle.class);

    private final Partitions hostedTopics;
    private final LogStore store;
    private final Supplier<BrokerSettings> settings;
    private final Leadership leadership;
    private final BiFunction<TopicPartition, Log, Partition> newPartition;

    public PartitionLifecycle(
            Partitions hostedTopics,
            LogStore store,
            Supplier<BrokerSettings> settings,
            Leadership leadership,
            BiFunction<TopicPartition, Log, Partition> newPartition) {
        this.hostedTopics = hostedTopics;
        this.store = store;
        this.settings = settings;
        this.leadership = leadership;
        this.newPartition = newPartition;
    }

    /** Gives every topic the broker's current defaults. */
    public synchronized void reconfigureAll() {
        hostedTopics.topics().forEach(this::put);
    }

    /** Opens a topic's new replicas, deletes those that have moved to other nodes, and gives the others its settings. */
    public synchronized void put(Topic topic) {
        put(topic, Map.of());
    }

    private void put(Topic topic, Map<TopicPartition, Result<Partition>> recovered) {
        Topic before = hostedTopics.topic(topic.name());
        if (before != null && !before.id().equals(topic.id())) {
            remove(topic.name());
        }
        LogConfig config = logConfigOf(topic);
        var partitions = new ArrayList<Result<Partition>>();
        HostedTopic existing = hostedTopics.get(topic.name());
        if (existing != null) {
            existing.open().forEach(partition -> partition.log().reconfigure(config));
            partitions.addAll(existing.partitions());
        }
        partitions.addAll(Collections.nCopies(topic.partitionCount() - partitions.size(), HostedTopic.ELSEWHERE));
        var moved = new HashMap<TopicPartition, Result<Partition>>();
        for (int index = 0; index < partitions.size(); index++) {
            var id = new TopicPartition(topic.name(), index);
            boolean hasReplica = HostedTopic.isReplica(partitions.get(index));
            if (leadership.assignments().isHosted(topic, index)) {
                if (!hasReplica) {
                    Result<Partition> opened = recovered.get(id);
                    partitions.set(index, opened != null ? opened : open(id, topic.id(), config));
                }
            } else if (hasReplica || store.awaitsRecovery(id)) {
                moved.put(id, partitions.set(index, HostedTopic.ELSEWHERE));
            }
        }
        hostedTopics.put(new HostedTopic(topic, List.copyOf(partitions)));
        if (!moved.isEmpty()) {
            delete(moved, new Failure(ErrorCode.NOT_LEADER_OR_FOLLOWER, "The partition has moved to other nodes."));
        }
    }

    public synchronized void remove(String name) {
        HostedTopic hosted = hostedTopics.remove(name);
        if (hosted == null) {
            return;
        }
        var replicas = new HashMap<TopicPartition, Result<Partition>>();
        for (int index = 0; index < hosted.partitions().size(); index++) {
            if (HostedTopic.isReplica(hosted.partitions().get(index))) {
                replicas.put(
                        new TopicPartition(name, index), hosted.partitions().get(index));
            }
        }
        delete(replicas, Topic.unknown(name));
    }

    private void delete(Map<TopicPartition, Result<Partition>> replicas, Failure reason) {
        var logs = new ArrayList<Log>();
        for (Result<Partition> replica : replicas.values()) {
            if (replica instanceof Result.Ok<Partition> open) {
                open.value().takeOutOfService(reason);
                logs.add(open.value().log());
            }
        }
        try {
            store.delete(logs);
            for (Map.Entry<TopicPartition, Result<Partition>> replica : replicas.entrySet()) {
                if (replica.getValue() instanceof Result.Failed) {
                    store.deleteUnopened(replica.getKey().toString());
                }
            }
        } catch (IOException e) {
            LOG.error(
                    "Not all the deleted partitions' directories could be removed ({}). The next start sets them aside.",
                    e.toString());
        }
    }

    /** Does the slow part of {@link #replace} beforehand, while the metadata can still change. */
    public void prepareToReplace(TopicIdPartition which, Path draft) throws IOException {
        Topic topic = hostedTopics.topic(which.topicId());
        if (topic != null) {
            store.indexDraft(draft, topic.id(), logConfigOf(topic));
        }
    }

    /**
     * Replaces a follower's log with the folder that a {@code LogSnapshotWriter} has finished. Returns false if the
     * topic is gone.
     */
    public synchronized boolean replace(TopicIdPartition which, Path draft) throws IOException {
        if (!(hostedTopics.find(which.topicId()) instanceof Result.Ok<HostedTopic> found)) {
            return false;
        }
        HostedTopic hosted = found.value();
        Topic topic = hosted.topic();
        var id = new TopicPartition(topic.name(), which.partition());
        var partitions = new ArrayList<>(hosted.partitions());
        if (partitions.set(id.partition(), Result.failed(PartitionFailures.offline(id)))
                instanceof Result.Ok<Partition> old) {
            old.value().takeOutOfService(PartitionFailures.offline(id));
            store.delete(List.of(old.value().log()));
        }
        try {
            store.deleteUnopened(id.toString());
            store.adopt(draft, id.toString());
            partitions.set(id.partition(), open(id, topic.id(), logConfigOf(topic)));
        } finally {
            hostedTopics.put(new HostedTopic(topic, List.copyOf(partitions)));
        }
        return true;
    }

    /** Replaces a partition with one that lacks its records from the offset on. If that fails, the partition is offline. */
    public synchronized void truncate(Partition old, long endOffset) {
        TopicPartition id = old.id();
        HostedTopic hosted = hostedTopics.get(id.topic());
        if (hosted == null || !hosted.open().contains(old)) {
            return;
        }
        old.takeOutOfService(new Failure(ErrorCode.NOT_LEADER_OR_FOLLOWER, id + " has a new leader."));
        long startOffset = Math.min(old.log().startOffset(), endOffset);
        Result<Partition> truncated;
        try {
            store.truncate(old.log(), endOffset);
            truncated = open(id, hosted.topic().id(), logConfigOf(hosted.topic()));
        } catch (IOException e) {
            Log.logOffline(id.toString(), e);
            truncated = Result.failed(PartitionFailures.offline(id));
        }
        if (truncated instanceof Result.Ok<Partition> open) {
            long highWatermark = Math.min(old.highWatermark().offset(), endOffset);
            open.value().highWatermark().startAt(highWatermark);
            open.value().limitHighWatermark(highWatermark);
            if (open.value().log().startOffset() < startOffset) {
                open.value().apply(new LogCommand.MoveStart(startOffset)).join();
            }
        }
        var partitions = new ArrayList<>(hosted.partitions());
        partitions.set(id.partition(), truncated);
        hostedTopics.put(new HostedTopic(hosted.topic(), List.copyOf(partitions)));
    }

    /** Makes these the only topics, and sets aside the folders that belong to none of them. */
    public synchronized void reset(Map<String, Topic> topics) throws IOException {
        for (String name : hostedTopics.topics().stream().map(Topic::name).toList()) {
            if (!topics.containsKey(name)) {
                remove(name);
            }
        }
        Map<TopicPartition, Result<Partition>> recovered = recover(topics.values());
        for (Topic topic : topics.values()) {
            put(topic, recovered);
        }
        store.setAsideUnclaimed();
    }

    /** Opens those of the topics' partitions whose folders an earlier run left. */
    private Map<TopicPartition, Result<Partition>> recover(Collection<Topic> topics) {
        var recovered = new ConcurrentHashMap<TopicPartition, Result<Partition>>();
        var openings = new ArrayList<Runnable>();
        for (Topic topic : topics) {
            LogConfig config = logConfigOf(topic);
            for (int index = 0; index < topic.partitionCount(); index++) {
                var id = new TopicPartition(topic.name(), index);
                if (store.awaitsRecovery(id) && leadership.assignments().isHosted(topic, index)) {
                    openings.add(() -> recovered.put(id, open(id, topic.id(), config)));
                }
            }
        }
        ParallelRecovery.run(
                openings, settings.get().integer(BrokerSetting.NUM_RECOVERY_THREADS) * store.dataFolderCount());
        return recovered;
    }

    private LogConfig logConfigOf(Topic topic) {
        return new TopicSettings(topic.settings(), settings.get()).logConfig();
    }

    private Result<Partition> open(TopicPartition id, Uuid topicId, LogConfig config) {
        try {
            return Result.ok(newPartition.apply(id, store.open(id, topicId, config)));
        } catch (IOException e) {
            Log.logOffline(id.toString(), e);
            return Result.failed(PartitionFailures.offline(id));
        }
    }
}
