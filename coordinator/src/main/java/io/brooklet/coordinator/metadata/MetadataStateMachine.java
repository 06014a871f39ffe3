package io.brooklet.coordinator.metadata;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.metadata.MetadataRecord.ProducerIdsReserved;
import io.brooklet.coordinator.metadata.MetadataRecord.TopicPut;
import io.brooklet.coordinator.metadata.MetadataRecord.TopicRemoved;
import io.brooklet.coordinator.policy.PolicyRecord;
import io.brooklet.coordinator.policy.SecurityPolicies;
import io.brooklet.coordinator.shard.StateMachine;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.coordinator.shard.StoredRecord;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Result;
import io.brooklet.wire.Uuid;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The state machine of the metadata log. It validates each change against all earlier ones, committed or not. */
public final class MetadataStateMachine implements StateMachine {
    /** How many partitions may be added to one topic at once, or by one request that creates topics. */
    public static final int MAX_NEW_PARTITIONS = 10_000;

    /** Every partition takes memory at each start, so a runaway client must not be able to commit millions. */
    public static final int MAX_PARTITIONS = 100_000;

    public static final int PRODUCER_ID_BLOCK = 1_000;

    private final RandomGenerator random;
    private final TopicPlacer placer;
    private final Map<Integer, Integer> partitionsByGroup = new HashMap<>();
    private final Map<String, Topic> byName = new HashMap<>();
    private final Map<Uuid, String> namesById = new HashMap<>();
    private final Map<String, String> namesByCollisionKey = new HashMap<>();
    private final Map<String, Map<String, String>> brokerSettings = new HashMap<>();
    private final Map<String, Map<String, String>> groupSettings = new HashMap<>();
    private final SecurityPolicies policies = new SecurityPolicies();
    private @Nullable ClusterLayout layout;
    private int partitions;
    private long reservedProducerIds;
    private long nextProducerId;

    /** The partition count, settings and replica lists of a topic to create. */
    public record TopicDefinition(int partitionCount, Map<String, String> settings, List<List<Integer>> replicas) {
        public TopicDefinition(int partitionCount, Map<String, String> settings) {
            this(partitionCount, settings, List.of());
        }
    }

    public MetadataStateMachine(RandomGenerator random) {
        this(random, TopicPlacer.NONE);
    }

    public MetadataStateMachine(RandomGenerator random, TopicPlacer placer) {
        this.random = random;
        this.placer = placer;
    }

    @Override
    public void replay(StoredRecord stored) {
        MetadataRecord record = MetadataRecord.decode(stored);
        if (record instanceof TopicPut put) {
            Topic topic = put.topic();
            forget(topic.name());
            byName.put(topic.name(), topic);
            count(topic, 1);
            namesById.put(topic.id(), topic.name());
            namesByCollisionKey.put(TopicNames.collisionKey(topic.name()), topic.name());
        } else if (record instanceof TopicRemoved removed) {
            forget(removed.name());
        } else if (record instanceof ProducerIdsReserved reserved) {
            reservedProducerIds = reserved.endId();
        } else if (record instanceof MetadataRecord.BrokerSettingsPut put) {
            brokerSettings.put(put.broker(), put.settings());
        } else if (record instanceof MetadataRecord.GroupSettingsPut put) {
            groupSettings.compute(put.groupId(), (id, old) -> put.settings().isEmpty() ? null : put.settings());
        } else if (record instanceof MetadataRecord.PolicyChange change) {
            policies.apply(change.policy());
        } else if (record instanceof MetadataRecord.LayoutPut put) {
            layout = put.layout();
        }
    }

    /** The last run may have used any id of its block, so this one starts with a new block. */
    @Override
    public void onLoaded(Step step) {
        nextProducerId = reservedProducerIds;
    }

    public long newProducerId(Step step) {
        if (nextProducerId == reservedProducerIds) {
            reserveProducerIds(step);
        }
        return nextProducerId++;
    }

    /** Reserves a block of producer ids, and returns its first id. */
    public long reserveProducerIds(Step step) {
        long first = reservedProducerIds;
        step.append(new ProducerIdsReserved(first + PRODUCER_ID_BLOCK).encode());
        return first;
    }

    /** No producer has been given this id, or a higher one. */
    public long nextProducerId() {
        return nextProducerId;
    }

    /** Skips ids that are in use. A client can invent an id: one too high for the counter ever to reach is ignored. */
    public void skipProducerIds(Step step, List<Long> taken) {
        for (long id : taken) {
            if (id < Long.MAX_VALUE / 2) {
                nextProducerId = Math.max(nextProducerId, id + 1);
            }
        }
        if (nextProducerId > reservedProducerIds) {
            step.append(new ProducerIdsReserved(nextProducerId).encode());
        }
    }

    public ClusterLayout layout() {
        return requireNonNullElse(layout, ClusterLayout.NONE);
    }

    public void changeLayout(Step step, ClusterLayout changed) {
        if (!changed.equals(layout)) {
            step.append(new MetadataRecord.LayoutPut(changed).encode());
        }
    }

    /** How many partitions are in the Raft group, or are moving to it. */
    public int partitionCountOf(int group) {
        return partitionsByGroup.getOrDefault(group, 0);
    }

    public List<Topic> topics() {
        return List.copyOf(byName.values());
    }

    public Result<Topic> find(String name) {
        Topic topic = byName.get(name);
        return topic == null ? Result.failed(Topic.unknown(name)) : Result.ok(topic);
    }

    public Result<Topic> find(Uuid id) {
        String name = namesById.get(id);
        return name == null ? Result.failed(Topic.unknown(id)) : find(name);
    }

    /** Creates a topic. As in Kafka, an invalid name is reported before an error in the definition. */
    public Result<Topic> create(Step step, String name, Result<TopicDefinition> definition, boolean validateOnly) {
        Failure badName = TopicNames.validate(name);
        if (badName != null) {
            return Result.failed(badName);
        }
        if (byName.containsKey(name)) {
            return Result.failed(ErrorCode.TOPIC_ALREADY_EXISTS, "Topic '" + name + "' already exists.");
        }
        String colliding = namesByCollisionKey.get(TopicNames.collisionKey(name));
        if (colliding != null) {
            return Result.failed(
                    TopicNames.invalid("The name '" + name + "' collides with the topic '" + colliding + "'."));
        }
        return definition.flatMap(wanted -> {
            var topic = new Topic(name, Uuid.random(random), wanted.partitionCount, wanted.settings, wanted.replicas);
            return putWithNewPartitions(step, topic, wanted.partitionCount, validateOnly);
        });
    }

    /** Raises a topic's number of partitions. The replica lists are those of the old partitions and the new. */
    public Result<Topic> grow(
            Step step, Topic topic, int partitionCount, List<List<Integer>> replicas, boolean validateOnly) {
        if (partitionCount <= topic.partitionCount()) {
            return Result.failed(
                    ErrorCode.INVALID_PARTITIONS,
                    "Topic '" + topic.name() + "' has " + topic.partitionCount() + " partitions, so " + partitionCount
                            + " would not be an increase.");
        }
        if (Topic.isInternal(topic.name())) {
            return Result.failed(
                    ErrorCode.INVALID_REQUEST,
                    "An internal topic's records are placed by its number of partitions, which cannot change.");
        }
        var grown = new Topic(topic.name(), topic.id(), partitionCount, topic.settings(), replicas);
        return putWithNewPartitions(step, grown, partitionCount - topic.partitionCount(), validateOnly);
    }

    /** Replaces a topic's own settings with ones that the caller has checked. */
    public Topic configure(Step step, Topic topic, Map<String, String> settings) {
        var changed = new Topic(
                topic.name(), topic.id(), topic.partitionCount(), settings, topic.replicas(), topic.placements());
        step.append(new TopicPut(changed).encode());
        return changed;
    }

    /** Replaces a topic's replica lists with ones that the caller has checked. */
    public Result<Topic> reassign(Step step, Topic topic, List<List<Integer>> replicas) {
        return put(step, topic.placed(replicas, List.of()), false);
    }

    /** The dynamic settings of one broker, or the cluster-wide defaults if the id is empty. */
    public Map<String, String> settingsOfBroker(String broker) {
        return brokerSettings.getOrDefault(broker, Map.of());
    }

    public void configureBroker(Step step, String broker, Map<String, String> settings) {
        step.append(new MetadataRecord.BrokerSettingsPut(broker, settings).encode());
    }

    public Map<String, String> settingsOfGroup(String groupId) {
        return groupSettings.getOrDefault(groupId, Map.of());
    }

    public void configureGroup(Step step, String groupId, Map<String, String> settings) {
        step.append(new MetadataRecord.GroupSettingsPut(groupId, settings).encode());
    }

    /** To change them, append a {@link PolicyRecord}. */
    public SecurityPolicies policies() {
        return policies;
    }

    public Result<Topic> delete(Step step, Topic topic) {
        if (Topic.isInternal(topic.name())) {
            return Result.failed(
                    ErrorCode.INVALID_REQUEST, "The internal topic '" + topic.name() + "' cannot be deleted.");
        }
        step.append(new TopicRemoved(topic.name()).encode());
        return Result.ok(topic);
    }

    private Result<Topic> putWithNewPartitions(Step step, Topic topic, int newPartitions, boolean validateOnly) {
        if (newPartitions <= 0) {
            return Result.failed(ErrorCode.INVALID_PARTITIONS, "A topic needs at least one partition.");
        }
        if (newPartitions > MAX_NEW_PARTITIONS) {
            return Result.failed(tooManyAtOnce());
        }
        if (partitions + newPartitions > MAX_PARTITIONS) {
            return Result.failed(
                    ErrorCode.POLICY_VIOLATION,
                    "A broker can have at most " + MAX_PARTITIONS + " partitions. Delete some topics first.");
        }
        return put(step, topic, validateOnly);
    }

    private Result<Topic> put(Step step, Topic wanted, boolean validateOnly) {
        Result<Topic> placed = placer.place(this, step, wanted, validateOnly);
        if (!validateOnly && placed instanceof Result.Ok<Topic> topic) {
            step.append(new TopicPut(topic.value()).encode());
        }
        return placed;
    }

    public static Failure tooManyAtOnce() {
        return new Failure(
                ErrorCode.POLICY_VIOLATION, "One request can add at most " + MAX_NEW_PARTITIONS + " partitions.");
    }

    private void count(Topic topic, int sign) {
        partitions += sign * topic.partitionCount();
        for (Placement placement : topic.placements()) {
            addToGroup(placement.group(), sign);
            if (placement.isMoving()) {
                addToGroup(placement.targetGroup(), sign);
            }
        }
    }

    private void addToGroup(int group, int count) {
        partitionsByGroup.merge(group, count, (before, added) -> before + added == 0 ? null : before + added);
    }

    private void forget(String name) {
        Topic topic = byName.remove(name);
        if (topic != null) {
            count(topic, -1);
            namesById.remove(topic.id());
            namesByCollisionKey.remove(TopicNames.collisionKey(name));
        }
    }
}
