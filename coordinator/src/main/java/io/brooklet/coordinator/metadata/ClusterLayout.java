package io.brooklet.coordinator.metadata;

import io.brooklet.wire.Uuid;
import io.brooklet.wire.WireReader;
import io.brooklet.wire.WireWriter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's registered nodes, and the Raft groups that replicate its partitions.
 *
 * @param baseEpoch the leader epoch at which the cluster was founded. A layout with another is that of an earlier
 *     cluster, which the founding node's data came from
 * @param groups each group's nodes, the preferred leader first. They never change
 * @param nextGroup the number for the next group. No number is used twice
 */
public record ClusterLayout(
        int baseEpoch, Map<Integer, Registration> nodes, Map<Integer, List<Integer>> groups, int nextGroup) {
    /** Before the cluster's first node has registered. */
    public static final ClusterLayout NONE = empty(-1);

    /**
     * A node's registration.
     *
     * @param directoryId changes when the node starts on an empty data directory
     * @param firstNewGroup the first Raft group that was created after that. It may have voted in the earlier ones
     * @param host with {@code port}, where the other nodes reach it
     * @param rack empty if it has none
     */
    public record Registration(Uuid directoryId, int firstNewGroup, String host, int port, String rack) {}

    public ClusterLayout {
        nodes = Collections.unmodifiableMap(new TreeMap<>(nodes));
        groups = Collections.unmodifiableMap(new TreeMap<>(groups));
    }

    public static ClusterLayout empty(int baseEpoch) {
        return new ClusterLayout(baseEpoch, Map.of(), Map.of(), 1);
    }

    /** A null registration removes the node. */
    public ClusterLayout withNode(int id, @Nullable Registration registration) {
        var changed = new TreeMap<>(nodes);
        changed.compute(id, (same, old) -> registration);
        return new ClusterLayout(baseEpoch, changed, groups, nextGroup);
    }

    /** Adds a group with the number {@link #nextGroup}. */
    public ClusterLayout withGroup(List<Integer> replicas) {
        var changed = new TreeMap<>(groups);
        changed.put(nextGroup, List.copyOf(replicas));
        return new ClusterLayout(baseEpoch, nodes, changed, nextGroup + 1);
    }

    public ClusterLayout retainingGroups(IntPredicate isKept) {
        var changed = new TreeMap<>(groups);
        changed.keySet().removeIf(number -> !isKept.test(number));
        return new ClusterLayout(baseEpoch, nodes, changed, nextGroup);
    }

    /** How many Raft groups the node is in. */
    public long groupCountOf(int nodeId) {
        return groups.values().stream()
                .filter(replicas -> replicas.contains(nodeId))
                .count();
    }

    static ClusterLayout read(WireReader in) {
        int baseEpoch = in.int32();
        var nodes = new TreeMap<Integer, Registration>();
        for (int left = in.int32(); left > 0; left--) {
            nodes.put(in.int32(), new Registration(in.uuid(), in.int32(), in.string(), in.int32(), in.string()));
        }
        var groups = new TreeMap<Integer, List<Integer>>();
        for (int left = in.int32(); left > 0; left--) {
            groups.put(in.int32(), NodeIds.read(in));
        }
        return new ClusterLayout(baseEpoch, nodes, groups, in.int32());
    }

    void write(WireWriter out) {
        out.int32(baseEpoch);
        out.int32(nodes.size());
        nodes.forEach((id, node) -> {
            out.int32(id);
            out.uuid(node.directoryId);
            out.int32(node.firstNewGroup);
            out.string(node.host);
            out.int32(node.port);
            out.string(node.rack);
        });
        out.int32(groups.size());
        groups.forEach((number, replicas) -> {
            out.int32(number);
            NodeIds.write(replicas, out);
        });
        out.int32(nextGroup);
    }
}
