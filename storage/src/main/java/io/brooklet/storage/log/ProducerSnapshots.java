package io.brooklet.storage.log;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.producer.ProducerState;
import io.brooklet.storage.producer.SnapshotFile;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.wire.MalformedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A log's {@code .snapshot} files: one where each segment begins, and one at the recovery point, as Kafka keeps them. */
final class ProducerSnapshots {
    private static final Logger LOG = LoggerFactory.getLogger(ProducerSnapshots.class);

    private ProducerSnapshots() {}

    /** Writes a checkpoint's snapshots and deletes obsolete ones. No sync: a torn one fails its checksum. */
    static void write(Disk disk, Path folder, Map<Long, List<ProducerState>> atRolls, Checkpoint checkpoint)
            throws IOException {
        var fresh = new HashMap<>(atRolls);
        fresh.put(checkpoint.recoveryPoint(), checkpoint.producers());
        Set<Long> outdated = SegmentFile.SNAPSHOT.offsetsAmong(disk.list(folder));
        for (Map.Entry<Long, List<ProducerState>> snapshot : fresh.entrySet()) {
            WholeFiles.write(
                    disk, SegmentFile.SNAPSHOT.in(folder, snapshot.getKey()), SnapshotFile.encode(snapshot.getValue()));
        }
        outdated.remove(checkpoint.recoveryPoint());
        checkpoint.segments().forEach(segment -> outdated.remove(segment.baseOffset()));
        for (long offset : outdated) {
            disk.delete(SegmentFile.SNAPSHOT.in(folder, offset));
        }
    }

    /** The producers in the newest whole snapshot among those at the given offsets. */
    static List<ProducerState> readNewest(Disk disk, Path folder, NavigableSet<Long> offsets, long nowMs)
            throws IOException {
        for (long offset : offsets.descendingSet()) {
            Path file = SegmentFile.SNAPSHOT.in(folder, offset);
            try {
                return SnapshotFile.producersOf(SnapshotFile.decode(WholeFiles.read(disk, file)), nowMs);
            } catch (MalformedException e) {
                LOG.warn("Skipping {}: {}.", file, e.getMessage());
            }
        }
        return List.of();
    }
}
