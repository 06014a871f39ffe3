package io.brooklet.broker.partition;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.coordinator.metadata.TopicNames;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Result;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Looks up the committed topics and their partitions, from any thread. {@link PartitionLifecycle} keeps it up to date. */
public final class Partitions implements TopicCatalog {
    private static final int MAX_DELETED_NAMES = 10_000;

    private final Map<String, HostedTopic> byName;
    private final Map<Uuid, HostedTopic> byId;
    private final Set<String> deletedNames;
    private final AtomicLong version;
    private final @Nullable Leadership broker;

    public Partitions() {
        this(
                new ConcurrentHashMap<>(),
                new ConcurrentHashMap<>(),
                Collections.synchronizedSet(new LinkedHashSet<>()),
                new AtomicLong(),
                null);
    }

    private Partitions(
            Map<String, HostedTopic> byName,
            Map<Uuid, HostedTopic> byId,
            Set<String> deletedNames,
            AtomicLong version,
            @Nullable Leadership broker) {
        this.byName = byName;
        this.byId = byId;
        this.deletedNames = deletedNames;
        this.version = version;
        this.broker = broker;
    }

    /** The same topics, as the clients of one of several simulated brokers see them. */
    public Partitions seenBy(Leadership simulated) {
        return new Partitions(byName, byId, deletedNames, version, simulated);
    }

    public Result<HostedTopic> find(String name) {
        HostedTopic topic = byName.get(name);
        return topic != null ? Result.ok(seen(topic)) : Result.failed(Topic.unknown(name));
    }

    public Result<HostedTopic> find(Uuid id) {
        HostedTopic topic = byId.get(id);
        return topic != null ? Result.ok(seen(topic)) : Result.failed(Topic.unknown(id));
    }

    /** Like {@link #find(String)}, but tells a name that no topic can have from one that none has. */
    public Result<HostedTopic> findValid(String name) {
        Failure badName = TopicNames.validate(name);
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
        return new TreeMap<>(byName).values().stream().map(this::seen).toList();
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

    /** Whether it is among the last topics that were deleted, and has not been created again. */
    public boolean wasDeleted(String name) {
        return deletedNames.contains(name);
    }

    private HostedTopic seen(HostedTopic hosted) {
        return broker == null ? hosted : new HostedTopic(hosted.topic(), hosted.partitions(), broker);
    }

    void put(HostedTopic hosted) {
        byId.put(hosted.topic().id(), hosted);
        byName.put(hosted.topic().name(), hosted);
        deletedNames.remove(hosted.topic().name());
        version.incrementAndGet();
    }

    /** Like {@link #find(String)}, for a caller that needs no error. */
    public @Nullable HostedTopic get(String name) {
        return byName.get(name);
    }

    @Nullable
    HostedTopic remove(String name) {
        HostedTopic hosted = byName.remove(name);
        if (hosted != null) {
            byId.remove(hosted.topic().id());
            if (deletedNames.add(name) && deletedNames.size() > MAX_DELETED_NAMES) {
                deletedNames.remove(deletedNames.iterator().next());
            }
            version.incrementAndGet();
        }
        return hosted;
    }
}
