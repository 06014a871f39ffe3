package io.brooklet.compat.history;

import io.brooklet.compat.harness.BrokerProcess;
import java.util.Random;

/** What can befall a cluster in one round. Each ends with every node running and connected. */
enum ClusterFault {
    /** The others must go on without the node. */
    KILL,
    /** The node is back before the others have noticed, or just after. */
    KILL_AND_RETURN,
    KILL_ALL,
    PAUSE,
    /** The node is cut off from the others, and its clients still reach it. */
    ISOLATION,
    /** One pair of nodes is cut apart, or one node's calls fail while the other's get through. */
    BROKEN_CABLE,
    WIPED_DISK,
    /** A node without a vote is drained, removed and wiped, and joins again. */
    LEAVE_AND_JOIN;

    private static final int LONGEST_MS = 3 * ProxiedCluster.ELECTION_TIMEOUT_MS;

    void strike(ProxiedCluster cluster, Workload workload, Reassignments reassignments, Random random)
            throws Exception {
        if (this == WIPED_DISK) {
            // A second disk may be lost only once the first has been replaced.
            reassignments.awaitSettled();
        }
        // A move takes a few tenths of a second, so the fault may meet it at any step.
        reassignments.startSome();
        Thread.sleep(random.nextInt(ProxiedCluster.ELECTION_TIMEOUT_MS / 2));
        int id = 1 + random.nextInt(ProxiedCluster.NODES);
        int neighbour = 1 + id % ProxiedCluster.NODES;
        BrokerProcess node = cluster.processes.node(id);
        switch (this) {
            case KILL -> {
                node.kill();
                workload.awaitCommits(1 + random.nextInt(3));
            }
            case KILL_AND_RETURN -> node.kill();
            case KILL_ALL -> cluster.processes.nodes().forEach(BrokerProcess::kill);
            case PAUSE -> {
                node.signal("STOP");
                last(random);
                node.signal("CONT");
            }
            case ISOLATION -> {
                cluster.cut((from, to) -> from == id || to == id);
                last(random);
            }
            case BROKEN_CABLE -> {
                boolean bothWays = random.nextBoolean();
                cluster.cut(
                        (from, to) -> (from == id && to == neighbour) || (bothWays && from == neighbour && to == id));
                last(random);
            }
            case WIPED_DISK -> {
                node.kill();
                node.wipe();
            }
            case LEAVE_AND_JOIN -> {
                int leaving = random.nextInt(ProxiedCluster.VOTERS, ProxiedCluster.NODES) + 1;
                reassignments.remove(leaving);
                cluster.processes.node(leaving).kill();
                cluster.processes.node(leaving).wipe();
            }
        }
        cluster.cut((from, to) -> false);
        cluster.processes.start();
    }

    /** The time is the fault itself, and no wait for an outcome. */
    private static void last(Random random) throws InterruptedException {
        Thread.sleep(random.nextInt(LONGEST_MS / 8, LONGEST_MS));
    }
}
