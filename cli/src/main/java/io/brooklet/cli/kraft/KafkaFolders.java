package io.brooklet.cli.kraft;

import io.brooklet.broker.settings.SettingsFile;
import io.brooklet.cli.staging.ImportException;
import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.LocalDisk;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.log.PartitionMetadata;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code log.dirs} of one stopped Kafka node, locked so that it cannot start during the import. */
final class KafkaFolders implements Closeable {
    private static final String IDENTITY_FILE = "meta.properties";
    private static final String METADATA_LOG = "__cluster_metadata-0";
    private static final String START_OFFSETS_FILE = "log-start-offset-checkpoint";

    private final Disk disk = LocalDisk.forReading();
    private final List<FileChannel> locks = new ArrayList<>();
    private final Map<String, Long> startOffsets = new HashMap<>();
    private final List<Path> roots;
    private final Identity identity;

    /** The contents of {@code meta.properties}. */
    record Identity(String clusterId, int nodeId) {}

    KafkaFolders(List<Path> roots) throws IOException {
        this.roots = List.copyOf(roots);
        identity = identityOf(roots.get(0));
        try {
            for (Path root : roots) {
                if (!identityOf(root).equals(identity)) {
                    throw new ImportException(
                            roots.get(0) + " and " + root + " belong to different nodes: name the directories of one.");
                }
                lock(root);
                readStartOffsets(root);
            }
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    Identity identity() {
        return identity;
    }

    /** Whether Kafka shut down uncleanly, so that its logs may not be flushed. */
    boolean crashed() {
        return roots.stream().noneMatch(root -> disk.exists(root.resolve(".kafka_cleanshutdown")));
    }

    /** The names of the folders of the form topic-partition, except the metadata log's. */
    List<String> partitionFolders() throws IOException {
        var names = new ArrayList<String>();
        for (Path root : roots) {
            disk.list(root).stream()
                    .filter(name -> name.matches(".+-\\d+") && !name.equals(METADATA_LOG))
                    .forEach(names::add);
        }
        return names;
    }

    KafkaLog metadataLog() throws IOException {
        for (Path root : roots) {
            if (disk.isFolder(root.resolve(METADATA_LOG))) {
                return new KafkaLog(disk, root.resolve(METADATA_LOG), crashed()).requireComplete();
            }
        }
        throw new ImportException(
                "There is no " + METADATA_LOG + " in " + roots.get(0)
                        + ": if metadata.log.dir is another directory, name that too. A Kafka that was formatted and never started has nothing to import.");
    }

    /** Null if Kafka has no folder for it, or only that of an earlier topic of the name. */
    @Nullable
    KafkaLog logOf(TopicPartition partition, Uuid topicId) throws IOException {
        for (Path root : roots) {
            Path folder = root.resolve(partition.toString());
            if (disk.isFolder(folder)) {
                String named = PartitionMetadata.readTopicId(disk, folder);
                if (named == null || named.equals(topicId.toString())) {
                    return new KafkaLog(disk, folder, crashed());
                }
            }
        }
        return null;
    }

    /** Kafka checkpoints a log start offset only if it lies inside a segment, as after DeleteRecords. */
    long startOffsetOf(TopicPartition partition) {
        return startOffsets.getOrDefault(partition.toString(), 0L);
    }

    @Override
    public void close() throws IOException {
        for (FileChannel lock : locks) {
            lock.close();
        }
    }

    private Identity identityOf(Path root) {
        Path file = root.resolve(IDENTITY_FILE);
        if (!disk.exists(file)) {
            throw new ImportException(
                    root + " has no " + IDENTITY_FILE + ": name the directory that is Kafka's log.dirs.");
        }
        var fields = new HashMap<String, String>();
        SettingsFile.read(file)
                .forEach(field -> fields.put(field.name(), field.value().strip()));
        if (fields.getOrDefault("version", "0").equals("0")) {
            throw new ImportException(
                    root
                            + " is from a Kafka that ran with ZooKeeper, which holds its topics and settings: migrate it to KRaft first, or copy its records with MirrorMaker.");
        }
        String clusterId = fields.getOrDefault("cluster.id", "");
        String nodeId = fields.getOrDefault("node.id", "");
        if (clusterId.isEmpty() || !nodeId.matches("\\d{1,9}")) {
            throw new ImportException(file + " lacks its cluster.id or node.id: restore the file.");
        }
        return new Identity(clusterId, Integer.parseInt(nodeId));
    }

    /** A shared lock needs no right to write. Kafka removes the file when it stops cleanly. */
    private void lock(Path root) throws IOException {
        Path file = root.resolve(".lock");
        if (disk.exists(file)) {
            FileChannel channel = FileChannel.open(file, StandardOpenOption.READ);
            locks.add(channel);
            if (channel.tryLock(0, Long.MAX_VALUE, /* shared= */ true) == null) {
                throw new ImportException("Kafka is running on " + root + ": stop it first.");
            }
        }
    }

    /** The file has a version, a count, and then a topic, a partition and an offset on each line. */
    private void readStartOffsets(Path root) throws IOException {
        Path file = root.resolve(START_OFFSETS_FILE);
        List<String> lines = disk.exists(file)
                ? WholeFiles.readText(disk, file).lines().skip(2).toList()
                : List.of();
        for (String line : lines) {
            if (!line.matches("\\S+ \\d+ \\d{1,18}")) {
                throw new ImportException(
                        file + " is damaged: restore it, or delete it and repeat any DeleteRecords afterwards.");
            }
            int last = line.lastIndexOf(' ');
            startOffsets.put(line.substring(0, last).replace(' ', '-'), Long.parseLong(line.substring(last + 1)));
        }
    }
}
