package io.brooklet.coordinator.streams;

import static java.util.Objects.requireNonNull;

import io.brooklet.coordinator.membership.UniformAssignor;
import io.brooklet.coordinator.streams.Task.Role;
import io.brooklet.wire.stored.StreamsGroupMemberMetadataValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/**
 * Assigns Streams tasks evenly, and where possible keeps each with a member that has its state. Standbys go to other
 * processes, with other values of the rack-aware tags if there are any.
 */
record StickyAssignor(
        SortedMap<String, StreamsGroupMemberMetadataValue> members,
        Map<String, Set<Task>> previousTarget,
        StreamsSettings settings) {
    static final String NAME = "sticky";

    /**
     * Computes a target assignment.
     *
     * @param tasks every task, as active
     * @param onDisk the tasks, as active, for which each member has reported state
     */
    Map<String, SortedSet<Task>> assign(List<Task> tasks, Predicate<Task> isStateful, Map<String, Set<Task>> onDisk) {
        Map<String, SortedSet<Task>> assignment = UniformAssignor.of(
                List.of(new UniformAssignor.Pool<>(List.copyOf(members.keySet()), tasks)),
                List.of(previousTasks(Role.ACTIVE), previousTasks(Role.STANDBY), onDisk));
        var activeOn = new HashMap<Task, String>();
        assignment.forEach((member, share) -> share.forEach(task -> activeOn.put(task, member)));
        List<Task> stateful = tasks.stream().filter(isStateful).toList();
        long processes = members.values().stream()
                .map(StreamsGroupMemberMetadataValue::processId)
                .distinct()
                .count();
        int copies = (int) Math.min(settings.standbyReplicas(), processes - 1);
        double fairLoad = (tasks.size() + (double) copies * stateful.size()) / members.size();
        for (Task task : stateful) {
            var hosts = new ArrayList<>(List.of(requireNonNull(activeOn.get(task))));
            while (hosts.size() <= copies) {
                String host = chooseStandby(
                        task,
                        hosts,
                        member -> requireNonNull(assignment.get(member)).size(),
                        fairLoad);
                requireNonNull(assignment.get(host)).add(task.as(Role.STANDBY));
                hosts.add(host);
            }
        }
        return assignment;
    }

    private String chooseStandby(Task task, List<String> hosts, ToIntFunction<String> load, double fairLoad) {
        return members.keySet().stream()
                .filter(member -> hosts.stream()
                        .noneMatch(host -> metadata(host)
                                .processId()
                                .equals(metadata(member).processId())))
                .min(Comparator.<String>comparingLong(member -> sharedTags(member, hosts))
                        .thenComparing(member -> !(hadInAnyRole(member, task) && load.applyAsInt(member) < fairLoad))
                        .thenComparingInt(load))
                .orElseThrow();
    }

    private long sharedTags(String member, List<String> hosts) {
        return metadata(member).clientTags().stream()
                .filter(tag -> settings.rackAwareTags().contains(tag.key()))
                .filter(tag -> hosts.stream()
                        .anyMatch(host -> metadata(host).clientTags().contains(tag)))
                .count();
    }

    private boolean hadInAnyRole(String member, Task task) {
        Set<Task> previousTasks = previousTarget.getOrDefault(member, Set.of());
        return previousTasks.contains(task) || previousTasks.contains(task.as(Role.STANDBY));
    }

    /** The tasks that each member had in a role, as active. They are ordered so that those to be moved span the subtopologies. */
    private Map<String, Set<Task>> previousTasks(Role role) {
        var previous = new HashMap<String, Set<Task>>();
        previousTarget.forEach((member, tasks) -> previous.put(
                member,
                tasks.stream()
                        .filter(task -> task.role() == role)
                        .map(task -> task.as(Role.ACTIVE))
                        .sorted(Comparator.comparingInt(Task::partition))
                        .collect(Collectors.toCollection(LinkedHashSet::new))));
        return previous;
    }

    private StreamsGroupMemberMetadataValue metadata(String member) {
        return requireNonNull(members.get(member));
    }
}
