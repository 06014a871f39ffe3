package io.brooklet.cli.client.cluster;

import java.util.List;

/** One partition's reassignment. */
public record Move(PartitionReplicas from, List<Integer> to) {
    /** How many nodes must copy the partition. If none, it only loses replicas or gets another preferred leader. */
    public int copies() {
        int copies = 0;
        for (Integer node : to) {
            copies += from.replicas().contains(node) ? 0 : 1;
        }
        return copies;
    }

    public long bytesToCopy() {
        return copies() * from.sizeBytes();
    }

    /** The order of the followers does not matter. */
    boolean changesNothing() {
        return to.get(0).equals(from.replicas().get(0))
                && to.size() == from.replicas().size()
                && copies() == 0;
    }
}
