package io.brooklet.coordinator.streams;

import static java.util.Objects.requireNonNull;

import io.brooklet.coordinator.membership.Subscriptions;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.metadata.TopicCatalog;
import io.brooklet.wire.api.StreamsGroupHeartbeatResponse.Status;
import io.brooklet.wire.stored.StreamsGroupTopologyValue;
import io.brooklet.wire.stored.StreamsGroupTopologyValue.Subtopology;
import io.brooklet.wire.stored.StreamsGroupTopologyValue.TopicInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Streams topology resolved against the current topics: its task counts and internal topics.
 *
 * @param problem why its tasks cannot be assigned yet, or null
 * @param taskCounts by subtopology, once they are known
 * @param internalTopics by name, with their partition counts, once those are known
 * @param missing the internal topics to create
 * @param hash changes with any of the topics
 */
record ConfiguredTopology(
        @Nullable Status problem,
        Map<String, Integer> taskCounts,
        Map<String, TopicInfo> internalTopics,
        List<TopicInfo> missing,
        long hash) {
    private static final int MAX_TASKS = 100_000;

    static ConfiguredTopology of(StreamsGroupTopologyValue topology, TopicCatalog catalog) {
        var sources = new TreeSet<String>();
        var existing = new TreeMap<String, Topic>();
        for (Subtopology subtopology : topology.subtopologies()) {
            sources.addAll(subtopology.sourceTopics());
            catalog.existing(Stream.concat(
                                    TopologyValidator.inputsOf(subtopology),
                                    subtopology.stateChangelogTopics().stream().map(TopicInfo::name))
                            .toList())
                    .forEach(topic -> existing.put(topic.name(), topic));
        }
        long hash = Subscriptions.hashOf(existing.values());
        List<String> absent =
                sources.stream().filter(name -> !existing.containsKey(name)).toList();
        if (!absent.isEmpty()) {
            return notReady(
                    StatusCode.MISSING_SOURCE_TOPICS.withDetail(
                            "These source topics do not exist: " + String.join(", ", absent) + "."),
                    hash);
        }
        var counts = new PartitionCounts(
                topology, name -> requireNonNull(existing.get(name)).partitionCount());
        Map<String, Integer> unequal = counts.align();
        if (unequal != null) {
            return notReady(
                    StatusCode.INCORRECTLY_PARTITIONED_TOPICS.withDetail(
                            "These topics are joined, but differ in their numbers of partitions: " + unequal + "."),
                    hash);
        }
        if (topology.subtopologies().stream().mapToLong(counts::tasksOf).sum() > MAX_TASKS) {
            return notReady(
                    StatusCode.INCORRECTLY_PARTITIONED_TOPICS.withDetail(
                            "The topics have so many partitions that there would be over " + MAX_TASKS + " tasks."),
                    hash);
        }
        return sized(topology, counts, existing, hash);
    }

    boolean isReady() {
        return problem == null;
    }

    private static ConfiguredTopology sized(
            StreamsGroupTopologyValue topology, PartitionCounts counts, Map<String, Topic> existing, long hash) {
        var taskCounts = new TreeMap<String, Integer>();
        var internal = new TreeMap<String, TopicInfo>();
        for (Subtopology subtopology : topology.subtopologies()) {
            int tasks = counts.tasksOf(subtopology);
            taskCounts.put(subtopology.subtopologyId(), tasks);
            subtopology
                    .repartitionSourceTopics()
                    .forEach(topic -> internal.put(topic.name(), topic.withPartitions(counts.of(topic.name()))));
            for (TopicInfo changelog : subtopology.stateChangelogTopics()) {
                internal.merge(
                        changelog.name(),
                        changelog.withPartitions(tasks),
                        (one, other) -> one.partitions() >= tasks ? one : other);
            }
        }
        var missing = new ArrayList<TopicInfo>();
        for (TopicInfo wanted : internal.values()) {
            Topic topic = existing.get(wanted.name());
            if (topic == null) {
                missing.add(wanted);
            } else if (topic.partitionCount() != wanted.partitions()) {
                return notReady(
                        StatusCode.INCORRECTLY_PARTITIONED_TOPICS.withDetail(
                                "The internal topic " + topic.name() + " has " + topic.partitionCount()
                                        + " partitions, and needs " + wanted.partitions() + ". Reset the application."),
                        hash);
            }
        }
        Status problem = missing.isEmpty()
                ? null
                : StatusCode.MISSING_INTERNAL_TOPICS.withDetail("These internal topics do not exist yet: "
                        + missing.stream().map(TopicInfo::name).collect(Collectors.joining(", ")) + ".");
        return new ConfiguredTopology(problem, taskCounts, internal, missing, hash);
    }

    private static ConfiguredTopology notReady(Status problem, long hash) {
        return new ConfiguredTopology(problem, Map.of(), Map.of(), List.of(), hash);
    }
}
