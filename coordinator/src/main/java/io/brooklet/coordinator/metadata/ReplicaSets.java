package io.brooklet.coordinator.metadata;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/**
 * The replica lists over which a cluster spreads its partitions. There is one for each node, which that node leads. Each
 * list needs a Raft group, so their number must not grow with the partitions.
 */
public final class ReplicaSets {
    private ReplicaSets() {}

    /**
     * Each list has as many racks as it can, and a rack's nodes share its places evenly. Where the racks are of one size, each node is in {@code factor} lists.
     *
     * @param racks each node's rack by its id, or the empty string
     */
    public static List<List<Integer>> of(Map<Integer, String> racks, int factor) {
        List<Integer> ring = alternatingRacks(racks);
        var lists = new ArrayList<List<Integer>>();
        for (int i = 0; i < ring.size(); i++) {
            var replicas = new LinkedHashSet<Integer>();
            var seen = new HashSet<String>();
            ring.stream().filter(id -> seen.add(racks.get(id))).forEach(replicas::add);
            replicas.addAll(ring);
            lists.add(new ArrayList<>(replicas.stream().limit(factor).toList()));
            Collections.rotate(ring, -1);
        }
        evenOutWithinRacks(lists, racks);
        return lists.stream().map(List::copyOf).toList();
    }

    /** Where racks differ in size, some nodes of a rack are in more lists than its others. Those take their places as followers. */
    private static void evenOutWithinRacks(List<List<Integer>> lists, Map<Integer, String> racks) {
        ToLongFunction<Integer> listCount =
                id -> lists.stream().filter(list -> list.contains(id)).count();
        for (boolean hasChanged = true; hasChanged; ) {
            hasChanged = false;
            for (List<Integer> list : lists) {
                for (int i = 1; i < list.size(); i++) {
                    int follower = list.get(i);
                    Optional<Integer> idler = racks.keySet().stream()
                            .sorted()
                            .filter(id -> Objects.equals(racks.get(id), racks.get(follower)) && !list.contains(id))
                            .min(Comparator.comparingLong(listCount))
                            .filter(id -> listCount.applyAsLong(id) + 1 < listCount.applyAsLong(follower));
                    list.set(i, idler.orElse(follower));
                    hasChanged |= idler.isPresent();
                }
            }
        }
    }

    /** The first node of each rack, then the second of each, and so on. */
    private static List<Integer> alternatingRacks(Map<Integer, String> racks) {
        var byRack = new LinkedHashMap<String, Deque<Integer>>();
        new TreeMap<>(racks)
                .forEach((id, rack) -> byRack.computeIfAbsent(rack, first -> new ArrayDeque<>())
                        .add(id));
        var ring = new ArrayList<Integer>();
        while (ring.size() < racks.size()) {
            byRack.values().stream().filter(ids -> !ids.isEmpty()).forEach(ids -> ring.add(ids.remove()));
        }
        return ring;
    }
}
