package io.brooklet.broker.metadata;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.ReplicaAssignments;
import io.brooklet.broker.security.quota.MutationQuota;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.SettingWarnings;
import io.brooklet.broker.settings.SimulationSettings;
import io.brooklet.broker.settings.TopicSettings;
import io.brooklet.coordinator.metadata.MetadataStateMachine;
import io.brooklet.coordinator.metadata.MetadataStateMachine.TopicDefinition;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.shard.Step;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Submits changes to topics, settings, ACLs and producer ids to the metadata state machine. Any thread may call it. */
public final class Controller {
    private static final Logger LOG = LoggerFactory.getLogger(Controller.class);

    private final MetadataShard shard;
    private final Supplier<BrokerSettings> settings;
    private final Leadership leadership;

    /** One of the changes in a request. */
    public interface Change<T, R> {
        Result<R> apply(MetadataStateMachine machine, Step step, T item);
    }

    /** A topic to create. What is wrong with it, if anything, is reported once its name has been found to be free. */
    public record NewTopic(String name, Result<TopicDefinition> shape, int replicationFactor) {}

    public Controller(MetadataShard shard, Supplier<BrokerSettings> settings, Leadership leadership) {
        this.shard = shard;
        this.settings = settings;
        this.leadership = leadership;
    }

    /** Makes one change for each item. They succeed or are refused one by one, and commit together. */
    public <T, R> CompletableFuture<List<Result<R>>> each(List<T> items, Change<T, R> change) {
        return shard.submit(
                error -> Collections.nCopies(items.size(), Result.failed(unavailable(error))), (machine, step) -> {
                    var results = new ArrayList<Result<R>>();
                    for (T item : items) {
                        results.add(change.apply(machine, step, item));
                    }
                    return results;
                });
    }

    public CompletableFuture<Result<Long>> newProducerId() {
        return shard.newProducerId();
    }

    /** See {@link MetadataStateMachine#nextProducerId}. */
    public CompletableFuture<Result<Long>> nextProducerId() {
        return shard.submit(
                error -> Result.failed(unavailable(error)), (machine, step) -> Result.ok(machine.nextProducerId()));
    }

    /** Makes sure that no new producer is given one of the ids. */
    public CompletableFuture<ErrorCode> skipProducerIds(List<Long> taken) {
        return taken.isEmpty()
                ? completedFuture(ErrorCode.NONE)
                : shard.submit(error -> error, (machine, step) -> {
                    machine.skipProducerIds(step, taken);
                    return ErrorCode.NONE;
                });
    }

    /** A client's topic. A count or factor of -1 stands for the broker's default. */
    public NewTopic newTopic(
            String name, int partitionCount, int replicationFactor, Map<String, String> topicSettings) {
        int count = partitionCount == -1 ? settings.get().integer(BrokerSetting.NUM_PARTITIONS) : partitionCount;
        int factor = replicationFactor == -1 ? defaultFactor(settings.get().isCluster()) : replicationFactor;
        Result<TopicDefinition> shape = TopicSettings.validate(topicSettings, settings.get())
                .flatMap(valid -> {
                    if (Topic.isInternal(name) || name.equals(Topic.CLUSTER_METADATA)) {
                        return Result.failed(
                                ErrorCode.INVALID_REQUEST,
                                "Only the broker can create the internal topic '" + name + "'.");
                    }
                    if (factor < 1
                            || (factor > nodeCount()
                                    && count > 0
                                    && !settings.get().flag(BrokerSetting.CAP_REPLICATION_FACTOR))) {
                        return Result.failed(
                                ErrorCode.INVALID_REPLICATION_FACTOR,
                                "The replication factor must be from 1 to " + nodeCount() + ", not " + factor + ".");
                    }
                    return Result.ok(new TopicDefinition(count, valid));
                });
        return new NewTopic(name, shape, factor);
    }

    /** A topic that a test or an option asks for. Unless a default factor is set, it has up to three replicas. */
    public NewTopic newReplicatedTopic(String name, int partitionCount, Map<String, String> topicSettings) {
        return newTopic(name, partitionCount, defaultFactor(/* isReplicated= */ true), topicSettings);
    }

    private int defaultFactor(boolean isReplicated) {
        return isReplicated && !settings.get().isGiven(BrokerSetting.DEFAULT_REPLICATION_FACTOR)
                ? Math.min(SimulationSettings.DEFAULT_REPLICATION_FACTOR, nodeCount())
                : settings.get().integer(BrokerSetting.DEFAULT_REPLICATION_FACTOR);
    }

    /** A topic with the replica lists that a client chose, which must be valid. */
    public NewTopic newTopic(String name, List<List<Integer>> replicas, Map<String, String> topicSettings) {
        NewTopic topic = newTopic(name, replicas.size(), replicas.get(0).size(), topicSettings);
        return leadership.assignments().areStored()
                ? new NewTopic(
                        name,
                        topic.shape.map(
                                shape -> new TopicDefinition(shape.partitionCount(), shape.settings(), replicas)),
                        topic.replicationFactor)
                : topic;
    }

    /** Adds partitions, with the given valid replica lists or else with as many replicas as the first partition has. */
    public Result<Topic> grow(
            MetadataStateMachine machine,
            Step step,
            Topic topic,
            int partitionCount,
            @Nullable List<List<Integer>> chosen,
            boolean validateOnly) {
        ReplicaAssignments assignments = leadership.assignments();
        var replicas = new ArrayList<>(assignments.of(topic));
        int added = partitionCount - topic.partitionCount();
        if (assignments.areStored() && added > 0 && added <= MetadataStateMachine.MAX_NEW_PARTITIONS) {
            int factor = replicas.get(0).size();
            int least = assignments.minReplicationFactor();
            if (chosen != null && Math.max(chosen.get(0).size(), least) != Math.max(factor, least)) {
                return Result.failed(
                        ErrorCode.INVALID_REPLICA_ASSIGNMENT,
                        "A new partition needs " + factor + " replicas, as the others have.");
            }
            replicas.addAll(
                    chosen != null
                            ? chosen
                            : assignments.place(machine, topic.name(), topic.partitionCount(), added, factor));
        }
        return machine.grow(step, topic, partitionCount, replicas, validateOnly);
    }

    public int replicationFactorOf(Topic topic) {
        return topic.replicas().isEmpty()
                ? nodeCount()
                : topic.replicas().get(0).size();
    }

    public CompletableFuture<List<Result<Topic>>> create(List<NewTopic> topics, boolean validateOnly) {
        return create(topics, validateOnly, MutationQuota.UNLIMITED);
    }

    public CompletableFuture<List<Result<Topic>>> create(
            List<NewTopic> topics, boolean validateOnly, MutationQuota quota) {
        long newPartitions = topics.stream()
                .mapToLong(topic -> topic.shape.fold(shape -> Math.max(0, shape.partitionCount()), failure -> 0))
                .sum();
        if (newPartitions > MetadataStateMachine.MAX_NEW_PARTITIONS) {
            return completedFuture(
                    Collections.nCopies(topics.size(), Result.failed(MetadataStateMachine.tooManyAtOnce())));
        }
        return each(topics, (machine, step, wanted) -> {
            Result<TopicDefinition> definition = wanted.shape.map(shape -> placed(machine, wanted, shape));
            Result<Topic> result = quota.admit(
                    definition.fold(TopicDefinition::partitionCount, failure -> 0),
                    validateOnly,
                    onlyValidates -> machine.create(step, wanted.name, definition, onlyValidates));
            if (result instanceof Result.Ok<Topic> created && !validateOnly) {
                warnOfSettings(created.value());
            }
            return result;
        });
    }

    private TopicDefinition placed(MetadataStateMachine machine, NewTopic topic, TopicDefinition shape) {
        return !shape.replicas().isEmpty()
                ? shape
                : new TopicDefinition(
                        shape.partitionCount(),
                        shape.settings(),
                        leadership
                                .assignments()
                                .place(machine, topic.name, 0, shape.partitionCount(), topic.replicationFactor));
    }

    public void warnOfSettings(Topic topic) {
        if (!topic.settings().isEmpty() && !Topic.isInternal(topic.name())) {
            SettingWarnings.ofTopic(topic.settings(), settings.get())
                    .forEach(warning -> LOG.warn("On topic {}, {}.", topic.name(), warning));
        }
    }

    public int nodeCount() {
        return leadership.nodeIds().size();
    }

    /** The error for an invalid replica assignment, or null if every list is valid. */
    public @Nullable Failure refusalOfReplicas(List<List<Integer>> assignments) {
        List<Integer> nodeIds = leadership.nodeIds();
        boolean valid = assignments.stream()
                .allMatch(replicas -> !replicas.isEmpty()
                        && nodeIds.containsAll(replicas)
                        && Set.copyOf(replicas).size() == replicas.size()
                        && (!leadership.assignments().areStored()
                                || replicas.size() == assignments.get(0).size()));
        return valid
                ? null
                : new Failure(
                        ErrorCode.INVALID_REPLICA_ASSIGNMENT,
                        "A partition's replicas must be distinct nodes among " + nodeIds
                                + ", and as many as the other partitions have.");
    }

    /** The error for the list that one partition is to move to, or null if it is valid. */
    public @Nullable Failure refusalOfReassignment(List<Integer> replicas, int presentCount) {
        Failure refusal = refusalOfReplicas(List.of(replicas));
        int least = Math.min(presentCount, leadership.assignments().minReplicationFactor());
        return refusal != null || replicas.size() >= least
                ? refusal
                : new Failure(
                        ErrorCode.INVALID_REPLICA_ASSIGNMENT,
                        "A partition needs at least " + least + " replicas. Only strict mode allows fewer.");
    }

    /** What a client is told when its change was refused with the error. */
    public static Failure unavailable(ErrorCode error) {
        if (error == ErrorCode.REQUEST_TIMED_OUT) {
            return new Failure(
                    error, "No majority of the nodes has confirmed the change in time. It may yet take effect.");
        }
        return new Failure(
                (error == ErrorCode.NOT_COORDINATOR || error == ErrorCode.COORDINATOR_NOT_AVAILABLE)
                        ? ErrorCode.NOT_CONTROLLER
                        : error,
                "The broker could not store the change. Its log says why.");
    }
}
