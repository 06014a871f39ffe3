package io.brooklet.server.partition;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.metadata.TopicNames;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.settings.TopicSettings;
import io.brooklet.storage.LogStore;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The committed topics and their partitions. Any thread may look them up. Changes follow the metadata log. */
public final class Partitions implements TopicCatalog {
    private static final Logger LOG = LoggerFactory.getLogger(Partitions.class);

    private final LogStore store;

    private final BiFunction<TopicPartition, Log, Partition> newPartition;
    private final Map<String, HostedTopic> byName = new ConcurrentHashMap<>();
    private final Map<Uuid, HostedTopic> byId = new ConcurrentHashMap<>();

    private final AtomicLong version = new AtomicLong();
    private volatile BrokerSettings settings;

    public Partitions(
            LogStore store, BrokerSettings settings, BiFunction<TopicPartition, Log, Partition> newPartition) {
        this.store = store;
        this.settings = settings;
        this.newPartition = newPartition;
    }

    /** The broker's settings, with the changes that have been made at run time. */
    public BrokerSettings settings() {
        return settings;
    }

    /** Gives every topic the new defaults. */
    public synchronized void putBrokerSettings(String broker, Map<String, String> changed) {
        settings = settings.withChanges(broker, changed);
        byName.values().forEach(hosted -> put(hosted.topic()));
    }

    public Result<HostedTopic> find(String name) {
        HostedTopic topic = byName.get(name);
        return topic != null ? Result.ok(topic) : Result.failed(Topic.unknown(name));
    }

    public Result<HostedTopic> find(Uuid id) {
        HostedTopic topic = byId.get(id);
        return topic != null ? Result.ok(topic) : Result.failed(Topic.unknown(id));
    }

    /** Like {@link #find(String)}, but tells a name that no topic can have from one that none has. */
    public Result<HostedTopic> findValid(String name) {
        Failure badName = TopicNames.refusalOf(name);
        return badName != null ? Result.failed(badName) : find(name);
    }

    /** The partition, if this node can serve it. */
    public Result<Partition> leader(TopicPartition id) {
        return find(id.topic()).flatMap(hosted -> hosted.leader(id.partition(), Partition.ANY_EPOCH));
    }

    public Result<Partition> leader(TopicIdPartition id) {
        return find(id.topicId()).flatMap(hosted -> hosted.leader(id.partition(), Partition.ANY_EPOCH));
    }

    /** This node's copy of the partition, whoever leads it. */
    public Result<Partition> replica(TopicPartition id) {
        return find(id.topic()).flatMap(hosted -> hosted.replica(id.partition()));
    }

    public Result<Partition> replica(TopicIdPartition id) {
        return find(id.topicId()).flatMap(hosted -> hosted.replica(id.partition()));
    }

    /** Every topic, by name. */
    public Collection<HostedTopic> all() {
        return new TreeMap<>(byName).values();
    }

    @Override
    public @Nullable Topic topic(String name) {
        HostedTopic hosted = byName.get(name);
        return hosted == null ? null : hosted.topic();
    }

    @Override
    public @Nullable Topic topic(Uuid id) {
        HostedTopic hosted = byId.get(id);
        return hosted == null ? null : hosted.topic();
    }

    @Override
    public Collection<Topic> topics() {
        return byName.values().stream().map(HostedTopic::topic).toList();
    }

    @Override
    public long version() {
        return version.get();
    }

    /** Opens a topic's new partitions, and gives the others its settings. */
    public synchronized void put(Topic topic) {
        put(topic, Map.of());
    }

    private void put(Topic topic, Map<TopicPartition, Result<Partition>> recovered) {
        Topic before = topic(topic.name());
        if (before != null && !before.id().equals(topic.id())) {
            remove(topic.name());
        }
        LogConfig config = logConfigOf(topic);
        var partitions = new ArrayList<Result<Partition>>();
        HostedTopic existing = byName.get(topic.name());
        if (existing != null) {
            existing.open().forEach(partition -> partition.log().reconfigure(config));
            partitions.addAll(existing.partitions());
        }
        while (partitions.size() < topic.partitionCount()) {
            var id = new TopicPartition(topic.name(), partitions.size());
            Result<Partition> opened = recovered.get(id);
            partitions.add(opened != null ? opened : open(id, topic.id(), config));
        }
        host(new HostedTopic(topic, List.copyOf(partitions)));
    }

    private void host(HostedTopic hosted) {
        byId.put(hosted.topic().id(), hosted);
        byName.put(hosted.topic().name(), hosted);
        version.incrementAndGet();
    }

    public synchronized void remove(String name) {
        HostedTopic hosted = byName.remove(name);
        if (hosted == null) {
            return;
        }
        byId.remove(hosted.topic().id());
        version.incrementAndGet();
        hosted.open().forEach(partition -> partition.takeOutOfService(Topic.unknown(name)));
        try {
            store.delete(hosted.open().stream().map(Partition::log).toList());
            for (int index = 0; index < hosted.partitions().size(); index++) {
                if (hosted.partitions().get(index) instanceof Result.Failed) {
                    store.deleteUnopened(new TopicPartition(name, index).toString());
                }
            }
        } catch (IOException e) {
            LOG.error(
                    "Topic {} is deleted, but not all its folders are ({}). The next start sets them aside.",
                    name,
                    e.toString());
        }
    }

    /** Puts a finished {@link LogDraft} in the place of a follower's log, sound or not. Returns false if the topic is gone. */
    public synchronized boolean replace(TopicIdPartition which, Path draft) throws IOException {
        HostedTopic hosted = byId.get(which.topicId());
        if (hosted == null) {
            return false;
        }
        Topic topic = hosted.topic();
        var id = new TopicPartition(topic.name(), which.partition());
        var partitions = new ArrayList<>(hosted.partitions());
        if (partitions.set(id.partition(), Result.failed(Partition.offline(id))) instanceof Result.Ok<Partition> old) {
            old.value().takeOutOfService(Partition.offline(id));
            store.delete(List.of(old.value().log()));
        }
        try {
            store.deleteUnopened(id.toString());
            store.adopt(draft, id.toString());
            partitions.set(id.partition(), open(id, topic.id(), logConfigOf(topic)));
        } finally {
            host(new HostedTopic(topic, List.copyOf(partitions)));
        }
        return true;
    }

    /** Makes these the only topics, and sets aside the folders that belong to none of them. */
    public synchronized void reset(Map<String, Topic> topics) throws IOException {
        for (String name : List.copyOf(byName.keySet())) {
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
                if (store.awaitsRecovery(id)) {
                    openings.add(() -> recovered.put(id, open(id, topic.id(), config)));
                }
            }
        }
        RecoveryCrew.run(openings, settings.integer(BrokerSetting.NUM_RECOVERY_THREADS) * store.dataFolderCount());
        return recovered;
    }

    private LogConfig logConfigOf(Topic topic) {
        return new TopicSettings(topic.settings(), settings).logConfig();
    }

    private Result<Partition> open(TopicPartition id, Uuid topicId, LogConfig config) {
        try {
            return Result.ok(newPartition.apply(id, store.open(id, topicId, config)));
        } catch (IOException e) {
            Log.logOffline(id.toString(), e);
            return Result.failed(Partition.offline(id));
        }
    }
}
