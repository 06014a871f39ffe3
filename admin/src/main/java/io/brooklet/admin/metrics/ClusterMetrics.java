package io.brooklet.admin.metrics;

import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.Quorum;
import java.util.List;

/** The metrics of a cluster's nodes and Raft groups, as this node sees them. */
record ClusterMetrics(Samples samples) {
    void add(Quorum quorum, List<Integer> nodeIds) {
        for (int id : nodeIds) {
            samples.add(Metric.CLUSTER_NODE_REACHABLE, quorum.isReachable(id) ? 1 : 0, Integer.toString(id));
        }
        for (Quorum.RaftGroup group : quorum.groups()) {
            Leadership.Leader leader = group.leader();
            samples.add(Metric.CLUSTER_LEADER, leader.nodeId(), group.name());
            samples.add(Metric.CLUSTER_LEADER_EPOCH, leader.epoch(), group.name());
            for (Quorum.ReplicaProgress replica : group.replicas()) {
                String node = Integer.toString(replica.nodeId());
                samples.add(
                        Metric.CLUSTER_REPLICA_IN_SYNC,
                        leader.inSync().contains(replica.nodeId()) ? 1 : 0,
                        group.name(),
                        node);
                samples.add(Metric.CLUSTER_REPLICA_LAG_ENTRIES, (double) replica.lagEntries(), group.name(), node);
            }
        }
    }
}
