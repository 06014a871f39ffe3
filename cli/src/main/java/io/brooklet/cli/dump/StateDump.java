package io.brooklet.cli.dump;

import static java.util.Objects.requireNonNull;

import io.brooklet.cli.text.Fields;
import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.log.Checkpoint;
import io.brooklet.storage.producer.SnapshotFile;
import io.brooklet.storage.segment.DamageException;
import io.brooklet.wire.MalformedException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Prints producer snapshots and log checkpoints. Each has one checksum, so damage is reported at position 0. */
record StateDump(Disk disk, Path file, DumpOutput output) {

    void snapshot() throws IOException {
        try {
            SnapshotFile.decode(WholeFiles.read(disk, file))
                    .producerEntries()
                    .forEach(producer -> output.item("producer", Fields.of(producer)));
        } catch (MalformedException e) {
            output.damage(file, 0, String.valueOf(e.getMessage()));
        }
    }

    void checkpoint() throws IOException {
        Checkpoint checkpoint;
        try {
            checkpoint =
                    Checkpoint.read(disk, requireNonNull(file.toAbsolutePath().getParent()));
        } catch (DamageException damage) {
            output.damage(file, damage.position(), damage.problem());
            return;
        }
        if (checkpoint == null) {
            throw new NoSuchFileException(file.toString());
        }
        Fields summary = Fields.of(checkpoint).with("recoveryPoint", checkpoint.recoveryPoint());
        summary.values().remove("segments");
        summary.values().remove("producers");
        output.item("checkpoint", summary);
        checkpoint.segments().forEach(segment -> output.part("checkpointSegment", Fields.of(segment)));
        checkpoint.producers().forEach(producer -> output.part("checkpointProducer", Fields.of(producer)));
    }
}
