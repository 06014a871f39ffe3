package io.brooklet.coordinator.metadata;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The replica lists over which a cluster spreads its partitions. There is one for each node, which that node leads. Each
 * list needs a Raft group, so their number must not grow with the partitions.
 */
public final class ReplicaSets {
    private ReplicaSets() {}

    /**
     * Each list has as many racks as it can. Where the racks are of one size, each node is in {@code factor} lists.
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
            lists.add(replicas.stream().limit(factor).toList());
            Collections.rotate(ring, -1);
        }
        return lists;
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
