package io.brooklet.cluster.raft;

import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.cluster.member.PeerStatusTracker;
import io.brooklet.cluster.member.StoredMembership;
import io.brooklet.cluster.peer.Peers;
import io.brooklet.cluster.replica.LogSnapshotFetcher;
import io.brooklet.cluster.replica.Replicas;
import io.brooklet.time.Scheduler;
import java.nio.file.Path;

/**
 * The settings and services that all of a node's Raft groups share.
 *
 * @param folder the node's {@code cluster} folder
 * @param background runs the checkpoints
 */
public record RaftServices(
        BrokerSettings settings,
        String clusterId,
        StoredMembership membership,
        Path folder,
        Peers peers,
        PeerStatusTracker peerStatus,
        Replicas replicas,
        Scheduler background) {
    int self() {
        return membership.nodeId();
    }

    String nameOf(int group) {
        return replicas.layout().nameOf(group);
    }

    int epochOf(long term) {
        return Math.toIntExact(membership.baseEpoch() + term);
    }

    LogSnapshotFetcher snapshotFetcher() {
        return new LogSnapshotFetcher(replicas, peers);
    }
}
