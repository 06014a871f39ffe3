package io.brooklet.harness.finding;

import io.brooklet.wire.TopicIdPartition;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What each client has fetched, and which groups it has acted for. A Fetch names no group, so only the client id links the two.
 *
 * <p>When it is full it forgets everything at once. The detectors treat that as they do a start of the broker under running consumers.
 */
final class Readings {
    private static final int MAX_ENTRIES = 50_000;

    private final Map<TopicIdPartition, Map<String, Reading>> byPartition = new HashMap<>();
    private final Map<String, Set<String>> groupsByClient = new HashMap<>();
    private final Map<String, FetchResult> lastRecords = new HashMap<>();
    private final Map<String, Long> joinTimes = new HashMap<>();

    /** Those whose committed offset a client has asked for, so that no earlier Fetch of the group's can have gone unseen. */
    private final Set<GroupPartition> resumed = new HashSet<>();

    private int entries;

    /** Call it before each event. */
    void forgetIfFull() {
        if (entries > MAX_ENTRIES) {
            byPartition.clear();
            groupsByClient.clear();
            lastRecords.clear();
            joinTimes.clear();
            resumed.clear();
            entries = 0;
        }
    }

    Reading of(String clientId, TopicIdPartition partition) {
        return byPartition.computeIfAbsent(partition, first -> new HashMap<>()).computeIfAbsent(clientId, first -> {
            entries++;
            return new Reading();
        });
    }

    /** See {@link Reading#onFetch}. */
    boolean onFetch(String clientId, FetchResult result, long time) {
        Reading reading = of(clientId, result.id());
        int ranges = reading.delivered.size() + reading.deliveredUncommitted.size();
        boolean begins = reading.onFetch(result, time);
        entries += reading.delivered.size() + reading.deliveredUncommitted.size() - ranges;
        if (result.hasRecords()) {
            lastRecords.put(clientId, result);
        }
        return begins;
    }

    void onGroupRequest(String clientId, String groupId) {
        entries += groupsByClient
                        .computeIfAbsent(clientId, first -> new HashSet<>())
                        .add(groupId)
                ? 1
                : 0;
    }

    void onJoin(String clientId, long time) {
        joinTimes.put(clientId, time);
    }

    /** When the client last joined a group or was given a new assignment, or 0. */
    long joinedAt(String clientId) {
        return joinTimes.getOrDefault(clientId, 0L);
    }

    void onOffsetFetch(GroupPartition committed) {
        entries += resumed.add(committed) ? 1 : 0;
    }

    boolean wasResumed(GroupPartition committed) {
        return resumed.contains(committed);
    }

    /** Null unless the client has acted for exactly one group. */
    @Nullable
    String onlyGroupOf(String clientId) {
        Set<String> groups = groupsOf(clientId);
        return groups.size() == 1 ? groups.iterator().next() : null;
    }

    private Set<String> groupsOf(String clientId) {
        return groupsByClient.getOrDefault(clientId, Set.of());
    }

    /** A finding that has no offsets of its own, and names those that its client was last given. */
    Finding atLastRecords(FindingKind kind, String clientId, String evidence) {
        FetchResult last = lastRecords.get(clientId);
        return last == null
                ? Finding.of(kind, clientId, evidence)
                : Finding.of(
                                kind,
                                clientId,
                                evidence + " It had last fetched offsets " + last.start() + " to " + (last.end() - 1)
                                        + ".")
                        .at(last.partition(), last.start(), last.end() - 1);
    }

    /** By partition, and then by client id. */
    Map<TopicIdPartition, Map<String, Reading>> all() {
        return byPartition;
    }

    Collection<Reading> ofAnyone(TopicIdPartition partition) {
        return byPartition.getOrDefault(partition, Map.of()).values();
    }

    List<Reading> ofGroup(GroupPartition committed) {
        return byPartition.getOrDefault(committed.partition(), Map.of()).entrySet().stream()
                .filter(each -> groupsOf(each.getKey()).contains(committed.groupId()))
                .map(Map.Entry::getValue)
                .toList();
    }
}
