package io.brooklet.cli.kraft;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.cli.staging.ImportException;
import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.OpenFiles;
import io.brooklet.storage.disk.SharedFile;
import io.brooklet.storage.segment.BatchScanner;
import io.brooklet.storage.segment.DamageException;
import io.brooklet.storage.segment.SegmentFile;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads one partition folder of Kafka's. A corrupt batch is tolerated only in the last segment, after a crash. */
record KafkaLog(Disk disk, Path folder, boolean crashed) {
    private static final Pattern METADATA_SNAPSHOT = Pattern.compile("0\\d{19}-\\d{10}\\.checkpoint");

    /** The segments and producer snapshots. The indexes are rebuilt from them. */
    List<Path> filesToCopy() throws IOException {
        return names().stream()
                .filter(name -> SegmentFile.LOG.offsetOf(name).isPresent()
                        || SegmentFile.SNAPSHOT.offsetOf(name).isPresent())
                .map(folder::resolve)
                .toList();
    }

    /** Throws unless a snapshot covers everything before the metadata log's first segment. */
    KafkaLog requireComplete() throws IOException {
        List<String> names = names();
        NavigableSet<Long> baseOffsets = SegmentFile.LOG.offsetsAmong(names);
        if (!baseOffsets.isEmpty() && baseOffsets.first() > endOf(newestSnapshot(names))) {
            throw new ImportException(
                    folder + " has nothing before offset " + baseOffsets.first() + ": restore its .checkpoint file.");
        }
        return this;
    }

    /** Passes on the batches of the newest KRaft snapshot, if there is one, and then those of the log that follow it. */
    void replay(Consumer<RecordBatch> visitor, Consumer<String> notices) throws IOException {
        List<String> names = names();
        Optional<String> snapshot = newestSnapshot(names);
        long firstOffset = endOf(snapshot);
        if (snapshot.isPresent()) {
            scan(folder.resolve(snapshot.get()), 0, visitor);
        }
        NavigableSet<Long> baseOffsets = SegmentFile.LOG.offsetsAmong(names);
        for (long baseOffset : baseOffsets.tailSet(requireNonNullElse(baseOffsets.floor(firstOffset), 0L), true)) {
            try {
                scan(SegmentFile.LOG.in(folder, baseOffset), firstOffset, visitor);
            } catch (DamageException damage) {
                if (!crashed || baseOffset != baseOffsets.last()) {
                    throw damage;
                }
                notices.accept("Left out the end of a log, as Kafka would after a crash: " + damage.getMessage() + ".");
            }
        }
    }

    private static Optional<String> newestSnapshot(List<String> names) {
        return names.stream().filter(METADATA_SNAPSHOT.asMatchPredicate()).max(Comparator.naturalOrder());
    }

    private static long endOf(Optional<String> snapshot) {
        return snapshot.map(name -> Long.parseLong(name.substring(0, name.indexOf('-'))))
                .orElse(0L);
    }

    private List<String> names() throws IOException {
        List<String> names = disk.list(folder);
        if (names.stream().anyMatch(name -> name.endsWith(".swap"))) {
            throw new ImportException(
                    "Kafka stopped in the middle of compacting " + folder + ": start it, and stop it cleanly.");
        }
        return names;
    }

    private void scan(Path path, long firstOffset, Consumer<RecordBatch> visitor) throws IOException {
        var files = new OpenFiles(disk, 1);
        SharedFile file = files.refer(path);
        try {
            var scanner = new BatchScanner(file, 0, Math.toIntExact(disk.sizeBytes(path)), BatchScanner.BULK_BYTES);
            while (scanner.next()) {
                RecordBatch batch = scanner.batch();
                if (batch.lastOffset() >= firstOffset) {
                    visitor.accept(batch);
                }
            }
        } catch (MalformedException e) {
            throw new ImportException(
                    path + " cannot be read, because " + e.getMessage() + ": it may need a newer Brooklet.");
        } finally {
            files.close(List.of(file));
        }
    }
}
