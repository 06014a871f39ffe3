package io.brooklet.coordinator.streams;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A Streams task, which is one partition of a subtopology, in its role of active, standby or warm-up. */
record Task(Role role, String subtopologyId, int partition) implements Comparable<Task> {
    private static final Comparator<Task> ORDER =
            Comparator.comparing(Task::role).thenComparing(Task::subtopologyId).thenComparingInt(Task::partition);

    /** Brooklet assigns no warm-up tasks, and neither does Kafka 4.4, but the protocol has them. */
    enum Role {
        ACTIVE,
        STANDBY,
        WARMUP
    }

    /** Decodes a message's task lists: one list per role, with one entry per subtopology. */
    static <T> SortedSet<Task> flatten(
            List<List<T>> byRole, Function<T, String> subtopologyId, Function<T, List<Integer>> partitions) {
        var tasks = new TreeSet<Task>();
        Iterator<List<T>> lists = byRole.iterator();
        for (Role role : Role.values()) {
            for (T each : lists.next()) {
                partitions
                        .apply(each)
                        .forEach(partition -> tasks.add(new Task(role, subtopologyId.apply(each), partition)));
            }
        }
        return tasks;
    }

    /** The reverse of {@link #flatten}, for one role. */
    static <T> List<T> bySubtopology(Collection<Task> tasks, Role role, BiFunction<String, List<Integer>, T> entry) {
        var partitions = new LinkedHashMap<String, List<Integer>>();
        for (Task task : tasks) {
            if (task.role == role) {
                partitions
                        .computeIfAbsent(task.subtopologyId, first -> new ArrayList<>())
                        .add(task.partition);
            }
        }
        return partitions.entrySet().stream()
                .map(each -> entry.apply(each.getKey(), each.getValue()))
                .toList();
    }

    Task as(Role other) {
        return new Task(other, subtopologyId, partition);
    }

    @Override
    public int compareTo(Task other) {
        return ORDER.compare(this, other);
    }
}
