package io.brooklet.coordinator.streams;

import io.brooklet.wire.stored.StreamsGroupTopologyValue;
import io.brooklet.wire.stored.StreamsGroupTopologyValue.Subtopology;
import io.brooklet.wire.stored.StreamsGroupTopologyValue.TopicInfo;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Derives the partition counts of a topology's internal topics from those of its source topics. */
final class PartitionCounts {
    private final List<Subtopology> subtopologies;
    private final Map<String, Integer> counts = new HashMap<>();

    /** The repartition topics whose partition count the topology leaves open. */
    private final Set<String> flexible = new HashSet<>();

    /** {@code ofSource} gives the partition count of each source topic. */
    PartitionCounts(StreamsGroupTopologyValue topology, ToIntFunction<String> ofSource) {
        subtopologies = topology.subtopologies();
        for (Subtopology subtopology : subtopologies) {
            subtopology.sourceTopics().forEach(name -> counts.put(name, ofSource.applyAsInt(name)));
        }
        for (Subtopology subtopology : subtopologies) {
            for (TopicInfo topic : subtopology.repartitionSourceTopics()) {
                if (topic.partitions() > 0) {
                    counts.put(topic.name(), topic.partitions());
                } else {
                    flexible.add(topic.name());
                }
            }
        }
        followWriters();
    }

    static boolean canBeDerived(StreamsGroupTopologyValue topology) {
        var trial = new PartitionCounts(topology, name -> 1);
        return trial.counts.keySet().containsAll(trial.flexible);
    }

    /** Gives copartitioned topics the same partition count. Returns the counts that conflict, or null. */
    @Nullable
    SortedMap<String, Integer> align() {
        for (Subtopology subtopology : subtopologies) {
            for (SortedSet<String> names : TopologyValidator.copartitioned(subtopology)) {
                var fixed = new TreeMap<String, Integer>();
                names.stream().filter(name -> !flexible.contains(name)).forEach(name -> fixed.put(name, of(name)));
                if (Set.copyOf(fixed.values()).size() > 1) {
                    return fixed;
                }
                int agreed = largest((fixed.isEmpty() ? names : fixed.keySet()).stream());
                names.forEach(name -> counts.put(name, agreed));
            }
        }
        return null;
    }

    /** The partition count of a source or repartition topic. */
    int of(String topic) {
        return counts.getOrDefault(topic, 0);
    }

    /** A subtopology has a task for each partition of its largest input. */
    int tasksOf(Subtopology subtopology) {
        return largest(TopologyValidator.inputsOf(subtopology));
    }

    /** A repartition topic needs a partition for each task that writes to it. When one grows, its readers are looked at again. */
    private void followWriters() {
        var readers = new HashMap<String, List<Subtopology>>();
        for (Subtopology subtopology : subtopologies) {
            TopologyValidator.inputsOf(subtopology)
                    .forEach(name -> readers.computeIfAbsent(name, first -> new ArrayList<>())
                            .add(subtopology));
        }
        var due = new ArrayDeque<>(subtopologies);
        while (!due.isEmpty()) {
            Subtopology writer = due.remove();
            int tasks = tasksOf(writer);
            for (String sink : writer.repartitionSinkTopics()) {
                if (flexible.contains(sink) && of(sink) < tasks) {
                    counts.put(sink, tasks);
                    due.addAll(readers.getOrDefault(sink, List.of()));
                }
            }
        }
    }

    private int largest(Stream<String> topics) {
        return topics.mapToInt(this::of).max().orElse(0);
    }
}
