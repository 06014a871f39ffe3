package io.brooklet.cluster.member;

import io.brooklet.broker.settings.QuorumVoters;
import io.brooklet.cluster.peer.Codec;
import io.brooklet.cluster.peer.RaftPosition;
import io.brooklet.storage.DataFolder;
import io.brooklet.storage.DataFolders;
import io.brooklet.storage.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The node's id and the voter set, written to its data folder when it joins the cluster.
 *
 * @param baseEpoch the leader epoch of Raft term 0, above any epoch in the founding node's data
 * @param floors the {@link VoteFloor} of each Raft group by number. It has more than the metadata's only for the groups
 *     that data from a single broker, or from format 1, begins in
 */
public record StoredMembership(int nodeId, List<Integer> voters, int baseEpoch, List<RaftPosition> floors) {
    private static final String FILE_NAME = "membership";
    private static final Codec<StoredMembership> CODEC =
            Codec.ofRecord(StoredMembership.class, Codec.INT, Codec.INT.list(), Codec.INT, RaftPosition.CODEC.list());

    /** The existing {@code cluster} folder, or else where it will be created. */
    public static Path folderIn(Disk disk, DataFolders folders) {
        List<Path> candidates = folders.paths().stream()
                .map(root -> root.resolve(DataFolder.CLUSTER_FOLDER))
                .toList();
        return candidates.stream().filter(disk::exists).findFirst().orElse(candidates.get(0));
    }

    public static Path fileIn(Path folder) {
        return folder.resolve(FILE_NAME);
    }

    /** Null if the node has not joined. */
    public static @Nullable StoredMembership read(Disk disk, Path folder, QuorumVoters voters) throws IOException {
        StoredMembership stored = ClusterFiles.read(disk, fileIn(folder), CODEC);
        if (stored != null && (stored.nodeId != voters.self() || !stored.voters.equals(voters.ids()))) {
            throw new IOException(
                    "The data directory " + folder.getParent() + " is that of node " + stored.nodeId + " among "
                            + stored.voters + ", and the settings say node " + voters.self() + " among " + voters.ids()
                            + ": correct node.id or controller.quorum.voters. The voters' ids cannot change.");
        }
        return stored;
    }

    public void write(Disk disk, Path folder) throws IOException {
        ClusterFiles.write(disk, fileIn(folder), CODEC, this);
    }
}
