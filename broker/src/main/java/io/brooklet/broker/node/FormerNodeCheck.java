package io.brooklet.broker.node;

import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.coordinator.metadata.Placement;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/** Keeps a broker that runs alone on a cluster node's data from serving the other nodes' partitions as empty ones. */
final class FormerNodeCheck {
    private static final int MAX_NAMED = 10;

    private FormerNodeCheck() {}

    /** A partition that was on every node needs no directory, since it has none until its first record. */
    static void requireEveryPartition(Partitions partitions) throws IOException {
        var nodeIds = new HashSet<Integer>();
        partitions
                .topics()
                .forEach(topic -> topic.placements().forEach(placement -> nodeIds.addAll(placement.replicas())));
        var missing = new ArrayList<String>();
        for (HostedTopic hosted : partitions.all()) {
            List<Placement> placements = hosted.topic().placements();
            for (Partition partition : placements.isEmpty() ? List.<Partition>of() : hosted.open()) {
                List<Integer> replicas =
                        placements.get(partition.id().partition()).replicas();
                if (!replicas.containsAll(nodeIds)
                        && !Files.isDirectory(partition.log().folder())) {
                    missing.add(partition.id() + " " + replicas);
                }
            }
        }
        if (!missing.isEmpty()) {
            throw new IOException(
                    "This data directory is from a cluster, and lacks " + missing.size()
                            + " partition(s) that were on other nodes: "
                            + String.join(", ", missing.subList(0, Math.min(MAX_NAMED, missing.size())))
                            + (missing.size() > MAX_NAMED ? " and more" : "")
                            + ". Copy each one's directory from one of its nodes. If none has it, make an empty directory of that name.");
        }
    }
}
