package io.brooklet.cluster.member;

import io.brooklet.cluster.peer.Codec;
import io.brooklet.cluster.peer.RaftPosition;
import io.brooklet.storage.disk.Disk;
import io.brooklet.wire.Uuid;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.random.RandomGenerator;

/**
 * The identity of a node's data directory, and what the node may have forgotten of the partitions' Raft groups.
 *
 * @param id a new one shows that the directory was empty
 * @param floors by group number. See {@link VoteFloor}
 */
public record StoredDirectory(Uuid id, Map<Integer, RaftPosition> floors) {
    private static final String FILE_NAME = "directory";
    private static final Codec<StoredDirectory> CODEC =
            Codec.ofRecord(StoredDirectory.class, Codec.UUID, Codec.map(Codec.INT, RaftPosition.CODEC));

    /** Creates the file if it is missing, with the floors that the membership has beyond the metadata's. */
    public static StoredDirectory open(Disk disk, Path folder, StoredMembership membership, RandomGenerator random)
            throws IOException {
        StoredDirectory stored = ClusterFiles.read(disk, folder.resolve(FILE_NAME), CODEC);
        if (stored != null) {
            return stored;
        }
        var floors = new TreeMap<Integer, RaftPosition>();
        for (int group = 1; group < membership.floors().size(); group++) {
            floors.put(group, membership.floors().get(group));
        }
        return new StoredDirectory(Uuid.random(random), floors).write(disk, folder);
    }

    public StoredDirectory withFloor(int group, RaftPosition floor) {
        var changed = new TreeMap<>(floors);
        changed.put(group, floor);
        return new StoredDirectory(id, changed);
    }

    public StoredDirectory write(Disk disk, Path folder) throws IOException {
        ClusterFiles.write(disk, folder.resolve(FILE_NAME), CODEC, this);
        return this;
    }
}
