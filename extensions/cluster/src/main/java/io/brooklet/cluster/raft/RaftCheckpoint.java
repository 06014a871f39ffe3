package io.brooklet.cluster.raft;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.cluster.member.ClusterFiles;
import io.brooklet.cluster.peer.Codec;
import io.brooklet.storage.disk.Disk;
import io.brooklet.wire.TopicIdPartition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/**
 * The Raft entry up to which a group's partition logs are synced. Ratis treats it as the snapshot.
 *
 * @param endOffsets of the non-empty logs at that entry. A log that is found shorter has lost files, and must not lead
 */
public record RaftCheckpoint(long term, long index, Map<TopicIdPartition, Long> endOffsets) {
    static final RaftCheckpoint NONE = new RaftCheckpoint(0, -1, Map.of());

    /** Covers the founding node's existing data. It is in no Raft log, so the others must fetch it as a snapshot. */
    public static final RaftCheckpoint INHERITED = new RaftCheckpoint(0, 1, Map.of());

    private static final Codec<RaftCheckpoint> CODEC =
            Codec.ofRecord(RaftCheckpoint.class, Codec.LONG, Codec.LONG, Codec.map(Codec.PARTITION_ID, Codec.LONG));

    static RaftCheckpoint read(Disk disk, Path folder, String group) throws IOException {
        return requireNonNullElse(ClusterFiles.read(disk, fileIn(folder, group), CODEC), NONE);
    }

    static Path fileIn(Path folder, String group) {
        return folder.resolve(group + ".mark");
    }

    long endOffsetOf(TopicIdPartition id) {
        return endOffsets.getOrDefault(id, 0L);
    }

    public void write(Disk disk, Path folder, String group) throws IOException {
        ClusterFiles.write(disk, fileIn(folder, group), CODEC, this);
    }
}
