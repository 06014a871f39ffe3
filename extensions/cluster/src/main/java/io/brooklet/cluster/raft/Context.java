package io.brooklet.cluster.raft;

import io.brooklet.cluster.member.Membership;
import io.brooklet.cluster.member.Roster;
import io.brooklet.cluster.peer.Peers;
import io.brooklet.cluster.replica.Borrower;
import io.brooklet.cluster.replica.Replicas;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.time.Scheduler;
import java.nio.file.Path;

/**
 * What all of a node's Raft groups share.
 *
 * @param folder the node's {@code cluster} folder
 * @param background runs the checkpoints
 */
public record Context(
        BrokerSettings settings,
        String clusterId,
        Membership membership,
        Path folder,
        Peers peers,
        Roster roster,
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

    Borrower borrower() {
        return new Borrower(replicas, peers);
    }
}
