package io.brooklet.cluster;

import io.brooklet.cluster.member.Admission;
import io.brooklet.cluster.member.Layout;
import io.brooklet.cluster.member.Membership;
import io.brooklet.cluster.peer.Peers;
import io.brooklet.cluster.peer.Standing;
import io.brooklet.cluster.raft.Mark;
import io.brooklet.server.node.Role;
import io.brooklet.server.node.Surroundings;
import io.brooklet.server.replication.Leadership;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.settings.Voters;
import io.brooklet.storage.DataFolder;
import io.brooklet.storage.DataFolders;
import io.brooklet.storage.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens a node's port for the others, and has the node join them if it has not. */
public final class ClusterProvider implements Role.Provider {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterProvider.class);

    @Override
    public Role join(BrokerSettings settings, Surroundings world, DataFolders folders, Leadership.Node self)
            throws IOException {
        Path folder = Membership.folderIn(world.disk(), folders);
        Membership stored = Membership.read(world.disk(), folder, Voters.of(settings));
        Standing own = stored != null
                ? asMember(folders, stored)
                : new Standing(
                        hasLogs(folders) ? Standing.Kind.OWN_DATA : Standing.Kind.NOTHING,
                        folders.clusterId(),
                        folders.leaderEpoch(),
                        List.of());
        var peers = new Peers(settings, world.clock(), own);
        try {
            Membership membership = stored;
            if (membership == null) {
                boolean insistsOnItsId = folders.clusterId().equals(settings.text(BrokerSetting.CLUSTER_ID));
                Admission.Outcome outcome = new Admission(peers.voters(), own, insistsOnItsId).await(peers);
                membership = outcome.membership();
                folders.join(outcome.clusterId());
                store(membership, own.kind() == Standing.Kind.OWN_DATA, world.disk(), folder);
                LOG.info(
                        "Joined the cluster {} as node {} of {}.",
                        outcome.clusterId(),
                        membership.nodeId(),
                        membership.voters());
            }
            Standing joined = asMember(folders, membership);
            peers.present(() -> joined);
            return new ClusterRole(new ClusterRole.Site(settings, world, folders, folder, self), membership, peers);
        } catch (IOException | RuntimeException e) {
            peers.close();
            throw e;
        }
    }

    private static Standing asMember(DataFolders folders, Membership membership) {
        return new Standing(Standing.Kind.MEMBERSHIP, folders.clusterId(), membership.baseEpoch(), List.of());
    }

    private static boolean hasLogs(DataFolders folders) throws IOException {
        for (DataFolder folder : folders.all()) {
            if (!folder.logNames().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** Raft logs without their membership may have lost a vote, so a person must decide what becomes of them. */
    private static void store(Membership membership, boolean bringsData, Disk disk, Path folder) throws IOException {
        var layout = new Layout(membership.voters());
        if (disk.exists(folder.resolve(layout.nameOf(Layout.METADATA_GROUP)))) {
            throw new IOException(
                    Membership.fileIn(folder) + " is missing: restore it, or empty this node's data folder.");
        }
        for (int group = 0; bringsData && group < layout.groupCount(); group++) {
            Mark.INHERITED.write(disk, folder, layout.nameOf(group));
        }
        membership.write(disk, folder);
    }
}
