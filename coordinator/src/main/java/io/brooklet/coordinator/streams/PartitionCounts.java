package io.brooklet.coordinator.streams;

import io.brooklet.wire.stored.StreamsGroupTopologyValue;
import io.brooklet.wire.stored.StreamsGroupTopologyValue.Subtopology;
import io.brooklet.wire.stored.StreamsGroupTopologyValue.TopicInfo;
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

/** Works out how many partitions a topology's internal topics need, from those of the topics that it reads. */
final class PartitionCounts {
    private final List<Subtopology> subtopologies;
    private final Map<String, Integer> counts = new HashMap<>();

    /** The repartition topics that the topology gives no size. */
    private final Set<String> flexible = new HashSet<>();

    /** {@code ofSource} gives the size of each topic that the topology does not make itself. */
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
        boolean learnt = true;
        while (learnt) {
            learnt = followWriters();
        }
    }

    static boolean canBeFound(StreamsGroupTopologyValue topology) {
        var trial = new PartitionCounts(topology, name -> 1);
        return trial.counts.keySet().containsAll(trial.flexible);
    }

    /** Makes copartitioned topics agree. Returns the sizes that cannot, if there are such. */
    @Nullable
    SortedMap<String, Integer> align() {
        for (Subtopology subtopology : subtopologies) {
            for (SortedSet<String> names : Topologies.copartitioned(subtopology)) {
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

    /** For a topic that a subtopology reads. */
    int of(String topic) {
        return counts.getOrDefault(topic, 0);
    }

    /** A subtopology has a task for each partition of its largest input. */
    int tasksOf(Subtopology subtopology) {
        return largest(Topologies.inputsOf(subtopology));
    }

    /** A repartition topic needs a partition for each task that writes to it. Returns whether any grew. */
    private boolean followWriters() {
        boolean learnt = false;
        for (Subtopology writer : subtopologies) {
            for (String sink : writer.repartitionSinkTopics()) {
                if (flexible.contains(sink) && of(sink) < tasksOf(writer)) {
                    counts.put(sink, tasksOf(writer));
                    learnt = true;
                }
            }
        }
        return learnt;
    }

    private int largest(Stream<String> topics) {
        return topics.mapToInt(this::of).max().orElse(0);
    }
}
