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

    /** Those whose committed offset a client has asked for, so that no earlier Fetch of the group's can have gone unseen. */
    private final Set<GroupPartition> resumed = new HashSet<>();

    private int entries;

    /** Call it before each event. */
    void forgetIfFull() {
        if (entries > MAX_ENTRIES) {
            byPartition.clear();
            groupsByClient.clear();
            lastRecords.clear();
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

    void onOffsetFetch(String clientId, GroupPartition committed) {
        of(clientId, committed.partition()).resumesFromCommit = true;
        entries += resumed.add(committed) ? 1 : 0;
    }

    boolean wasResumed(GroupPartition committed) {
        return resumed.contains(committed);
    }

    Set<String> groupsOf(String clientId) {
        return groupsByClient.getOrDefault(clientId, Set.of());
    }

    @Nullable
    FetchResult lastRecordsOf(String clientId) {
        return lastRecords.get(clientId);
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
