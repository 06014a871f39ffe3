package io.brooklet.cluster;

import io.brooklet.broker.node.BrokerEnvironment;
import io.brooklet.broker.node.ReplicationMode;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.QuorumVoters;
import io.brooklet.cluster.member.JoinDecision;
import io.brooklet.cluster.member.RaftGroupDefinition;
import io.brooklet.cluster.member.StoredMembership;
import io.brooklet.cluster.peer.MembershipState;
import io.brooklet.cluster.peer.Peers;
import io.brooklet.cluster.raft.RaftCheckpoint;
import io.brooklet.storage.DataFolder;
import io.brooklet.storage.DataFolders;
import io.brooklet.storage.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The cluster extension's entry point: opens the controller listener, and joins the cluster on a first start. */
public final class ClusterProvider implements ReplicationMode.Provider {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterProvider.class);

    @Override
    public ReplicationMode join(
            BrokerSettings settings, BrokerEnvironment environment, DataFolders folders, Leadership.Node self)
            throws IOException {
        Path folder = StoredMembership.folderIn(environment.disk(), folders);
        StoredMembership stored = StoredMembership.read(environment.disk(), folder, QuorumVoters.of(settings));
        MembershipState own = stored != null
                ? asMember(folders, stored)
                : new MembershipState(
                        hasLogs(folders) ? MembershipState.Kind.OWN_DATA : MembershipState.Kind.NOTHING,
                        folders.clusterId(),
                        folders.leaderEpoch(),
                        Optional.empty());
        var peers = new Peers(settings, environment.clock(), own);
        try {
            StoredMembership membership = stored;
            if (membership == null) {
                boolean hasConfiguredId = folders.clusterId().equals(settings.text(BrokerSetting.CLUSTER_ID));
                JoinDecision.Outcome outcome = new JoinDecision(peers.voters(), own, hasConfiguredId).await(peers);
                membership = outcome.membership();
                folders.join(outcome.clusterId());
                store(membership, own.kind() == MembershipState.Kind.OWN_DATA, environment.disk(), folder);
                LOG.info(
                        "Joined the cluster {} as node {}, with the voters {}.",
                        outcome.clusterId(),
                        membership.nodeId(),
                        membership.voters());
            }
            MembershipState joined = asMember(folders, membership);
            peers.setMembershipState(() -> joined);
            return new ClusterMode(settings, environment, folders, self, membership, peers);
        } catch (IOException | RuntimeException e) {
            peers.close();
            throw e;
        }
    }

    private static MembershipState asMember(DataFolders folders, StoredMembership membership) {
        return new MembershipState(
                MembershipState.Kind.MEMBERSHIP, folders.clusterId(), membership.baseEpoch(), Optional.empty());
    }

    private static boolean hasLogs(DataFolders folders) throws IOException {
        for (DataFolder folder : folders.all()) {
            if (!folder.logNames().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** Refuses Raft logs that have no membership file: a vote may have been lost, so an operator must decide. */
    private static void store(StoredMembership membership, boolean bringsData, Disk disk, Path folder)
            throws IOException {
        if (disk.exists(folder) && disk.list(folder).stream().anyMatch(name -> disk.isFolder(folder.resolve(name)))) {
            throw new IOException(
                    StoredMembership.fileIn(folder) + " is missing: restore it, or empty this node's data directory.");
        }
        for (int group = 0; bringsData && group < membership.floors().size(); group++) {
            RaftCheckpoint.INHERITED.write(disk, folder, RaftGroupDefinition.nameOf(group));
        }
        membership.write(disk, folder);
    }
}
