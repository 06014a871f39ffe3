package io.brooklet.cluster.member;

import io.brooklet.coordinator.metadata.ClusterLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * A Raft group's number and nodes, which never change.
 *
 * @param replicas the preferred leader first
 */
public record RaftGroupDefinition(int number, List<Integer> replicas) {
    /** The number of the group of the metadata log, whose nodes are the voters. */
    public static final int METADATA = 0;

    private static final String DATA_PREFIX = "data-";

    /** The metadata's group, and then those of the partitions. */
    public static List<RaftGroupDefinition> allOf(List<Integer> voters, ClusterLayout layout) {
        var all = new ArrayList<>(List.of(new RaftGroupDefinition(METADATA, voters)));
        layout.groups().forEach((number, replicas) -> all.add(new RaftGroupDefinition(number, replicas)));
        return all;
    }

    /** Its name for operators, which is also that of its files. */
    public static String nameOf(int number) {
        return number == METADATA ? "metadata" : DATA_PREFIX + number;
    }

    /** The number of the partitions' group that a file in the {@code cluster} folder belongs to, if any. */
    public static OptionalInt ownerOf(String fileName) {
        return fileName.matches(DATA_PREFIX + "\\d{1,9}(\\.mark)?")
                ? OptionalInt.of(Integer.parseInt(fileName.replaceAll("\\D", "")))
                : OptionalInt.empty();
    }

    public String name() {
        return nameOf(number);
    }

    public boolean isMetadata() {
        return number == METADATA;
    }

    public int majority() {
        return replicas.size() / 2 + 1;
    }

    public List<Integer> others(int self) {
        return replicas.stream().filter(id -> id != self).toList();
    }
}
