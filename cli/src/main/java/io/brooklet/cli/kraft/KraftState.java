package io.brooklet.cli.kraft;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.policy.PolicyRecord;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.stored.ConfigRecord;
import io.brooklet.wire.stored.PartitionChangeRecord;
import io.brooklet.wire.stored.PartitionRecord;
import io.brooklet.wire.stored.ProducerIdsRecord;
import io.brooklet.wire.stored.RemoveTopicRecord;
import io.brooklet.wire.stored.TopicRecord;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The result of replaying KRaft's metadata log. Broker, controller, feature and token records are ignored. */
final class KraftState implements Consumer<KraftRecord> {
    static final byte TOPIC = 2;
    static final byte BROKER = 4;
    static final byte GROUP = 32;

    private static final int LEADER_UNCHANGED = -2;

    private final Map<Uuid, String> topicNames = new HashMap<>();
    private final Map<Uuid, Map<Integer, Placement>> partitions = new HashMap<>();
    private final Map<Byte, Map<String, Map<String, String>>> settings = new HashMap<>();
    private final KraftPolicies policies = new KraftPolicies();
    private long nextProducerId;

    private record Placement(List<Integer> replicas, int leaderEpoch) {}

    @Override
    public void accept(KraftRecord record) {
        switch (record.type()) {
            case TopicRecord.KEY -> {
                TopicRecord topic = record.read(TopicRecord.NEWEST_VERSION, TopicRecord::read);
                topicNames.put(topic.topicId(), topic.name());
            }
            case RemoveTopicRecord.KEY ->
                remove(record.read(RemoveTopicRecord.NEWEST_VERSION, RemoveTopicRecord::read)
                        .topicId());
            case PartitionRecord.KEY -> {
                PartitionRecord partition = record.read(PartitionRecord.NEWEST_VERSION, PartitionRecord::read);
                partitionsOf(partition.topicId())
                        .put(partition.partitionId(), new Placement(partition.replicas(), partition.leaderEpoch()));
            }
            case PartitionChangeRecord.KEY ->
                change(record.read(PartitionChangeRecord.NEWEST_VERSION, PartitionChangeRecord::read));
            case ConfigRecord.KEY -> {
                ConfigRecord setting = record.read(ConfigRecord.NEWEST_VERSION, ConfigRecord::read);
                settingsOf(setting.resourceType())
                        .computeIfAbsent(setting.resourceName(), name -> new TreeMap<>())
                        .compute(setting.name(), (name, old) -> setting.value());
            }
            case ProducerIdsRecord.KEY ->
                nextProducerId = record.read(ProducerIdsRecord.NEWEST_VERSION, ProducerIdsRecord::read)
                        .nextProducerId();
            default -> policies.accept(record);
        }
    }

    /** Sorted by name, with Kafka's configs unchanged. */
    List<Topic> topics() {
        return topicNames.entrySet().stream()
                .map(topic -> new Topic(
                        topic.getValue(),
                        topic.getKey(),
                        partitionsOf(topic.getKey()).size(),
                        settingsOf(TOPIC).getOrDefault(topic.getValue(), Map.of())))
                .sorted(Comparator.comparing(Topic::name))
                .toList();
    }

    /** Configs by resource name. The cluster-wide broker default has the empty name. */
    Map<String, Map<String, String>> settingsOf(byte resourceType) {
        return settings.computeIfAbsent(resourceType, type -> new TreeMap<>());
    }

    List<PolicyRecord> policies() {
        return policies.records();
    }

    /** No producer was given this id, or a higher one. */
    long nextProducerId() {
        return nextProducerId;
    }

    int highestLeaderEpoch() {
        return placements().mapToInt(Placement::leaderEpoch).max().orElse(0);
    }

    boolean isAllOn(int nodeId) {
        return placements().allMatch(placement -> placement.replicas.equals(List.of(nodeId)));
    }

    private Stream<Placement> placements() {
        return partitions.values().stream().flatMap(topic -> topic.values().stream());
    }

    private Map<Integer, Placement> partitionsOf(Uuid topicId) {
        return partitions.computeIfAbsent(topicId, id -> new HashMap<>());
    }

    private void remove(Uuid topicId) {
        partitions.remove(topicId);
        Optional.ofNullable(topicNames.remove(topicId)).ifPresent(settingsOf(TOPIC)::remove);
    }

    /** The record has no leader epoch. Setting the leader, even to the same node or to none, increments it. */
    private void change(PartitionChangeRecord change) {
        partitionsOf(change.topicId())
                .computeIfPresent(
                        change.partitionId(),
                        (index, old) -> new Placement(
                                requireNonNullElse(change.replicas(), old.replicas),
                                old.leaderEpoch + (change.leader() == LEADER_UNCHANGED ? 0 : 1)));
    }
}
