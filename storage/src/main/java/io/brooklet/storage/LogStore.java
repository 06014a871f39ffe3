package io.brooklet.storage;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.log.LogServices;
import io.brooklet.storage.log.PartitionMetadata;
import io.brooklet.storage.segment.Retirement;
import io.brooklet.storage.segment.Segment;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives each partition its folder in the data folder, and takes it away again. One thread at a time may use it. */
public final class LogStore {
    private static final Logger LOG = LoggerFactory.getLogger(LogStore.class);

    /** The broker's private log. No partition can have this name, since theirs end in a number. */
    private static final String METADATA_FOLDER = "metadata";

    private static final String DELETED_SUFFIX = "-delete";
    private static final String STRAY_SUFFIX = "-stray";

    /** Leaves room for the suffixes within the 255 bytes that file systems allow a name. */
    private static final int MAX_STEM_LENGTH = 200;

    private final LogServices services;
    private final Disk disk;
    private final Path root;
    private final Set<Log> openLogs = ConcurrentHashMap.newKeySet();

    /** Folders that were there at the start, and that no partition has asked for yet. */
    private final Set<String> unclaimed = new HashSet<>();

    /** Also finishes deletions that the last run began. */
    public LogStore(LogServices services, DataFolder folder) throws IOException {
        this.services = services;
        disk = services.disk();
        root = folder.path();
        for (String name : disk.list(root)) {
            if (isLogName(name) && disk.isFolder(root.resolve(name))) {
                unclaimed.add(name);
            } else if (name.endsWith(DELETED_SUFFIX)
                    && disk.exists(root.resolve(name).resolve(PartitionMetadata.FILE_NAME))) {
                services.housekeeper().execute(() -> erase(root.resolve(name), List.of()));
            }
        }
    }

    static boolean isLogName(String name) {
        int dash = name.lastIndexOf('-');
        boolean numbered = dash > 0 && dash < name.length() - 1;
        for (int i = dash + 1; numbered && i < name.length(); i++) {
            numbered = Character.isDigit(name.charAt(i));
        }
        return numbered || name.equals(METADATA_FOLDER);
    }

    public Log openMetadata(LogConfig config) throws IOException {
        return open(METADATA_FOLDER, Uuid.ZERO, config);
    }

    /** Recovers the partition's log, or starts an empty one. */
    public Log open(TopicPartition partition, Uuid topicId, LogConfig config) throws IOException {
        return open(partition.toString(), topicId, config);
    }

    /** The logs that have been opened and not deleted. Any thread may ask. */
    public List<Log> openLogs() {
        return List.copyOf(openLogs);
    }

    private Log open(String name, Uuid topicId, LogConfig config) throws IOException {
        Log log = recoverOrStart(name, topicId, config);
        openLogs.add(log);
        return log;
    }

    private Log recoverOrStart(String name, Uuid topicId, LogConfig config) throws IOException {
        Path folder = root.resolve(name);
        unclaimed.remove(name);
        if (disk.exists(folder)) {
            String owner = PartitionMetadata.readTopicId(disk, folder);
            if (owner == null || owner.equals(topicId.toString())) {
                return Log.recover(services, folder, topicId, config);
            }
            setAside(folder, "it belongs to an earlier topic of that name");
        }
        return Log.empty(services, folder, topicId, config);
    }

    /** Sets aside the folders that no partition has asked for. Call it once all known partitions are open. */
    public void setAsideUnclaimed() throws IOException {
        for (String name : unclaimed) {
            setAside(root.resolve(name), "no topic has such a partition");
        }
        unclaimed.clear();
    }

    /** Frees the logs' names at once, and erases their files when their readers have finished. */
    public void delete(Collection<Log> logs) throws IOException {
        for (Log log : logs) {
            openLogs.remove(log);
            Path grave = uniqueSibling(log.folder(), DELETED_SUFFIX);
            List<Segment> segments = log.retire(grave);
            Retirement.after(
                    segments, services.housekeeper(), log.config().readerGraceMs(), () -> erase(grave, segments));
        }
        disk.syncFolder(root);
    }

    /** Erases the folder of a partition whose log could not be opened. */
    public void deleteUnopened(TopicPartition partition) throws IOException {
        Path folder = root.resolve(partition.toString());
        if (disk.exists(folder)) {
            Path grave = uniqueSibling(folder, DELETED_SUFFIX);
            disk.rename(folder, grave);
            disk.syncFolder(root);
            services.housekeeper().execute(() -> erase(grave, List.of()));
        }
    }

    /** The file that marks the folder as a partition's goes last, so that a restart can finish the job. */
    private void erase(Path grave, List<Segment> segments) {
        try {
            for (Segment segment : segments) {
                services.files().close(segment.allFiles());
            }
            if (disk.exists(grave)) {
                for (String name : disk.list(grave)) {
                    if (!name.equals(PartitionMetadata.FILE_NAME)) {
                        WholeFiles.deleteTree(disk, grave.resolve(name));
                    }
                }
                WholeFiles.deleteTree(disk, grave);
            }
        } catch (IOException e) {
            LOG.warn("Could not erase {} ({}). The next start will try again.", grave, e.toString());
        }
    }

    private void setAside(Path folder, String reason) throws IOException {
        Path aside = uniqueSibling(folder, STRAY_SUFFIX);
        disk.rename(folder, aside);
        disk.syncFolder(root);
        LOG.warn("Moved {} to {}, because {}. Delete it if you do not need it.", folder, aside.getFileName(), reason);
    }

    private Path uniqueSibling(Path folder, String suffix) {
        String name = folder.getFileName().toString();
        String stem = name.substring(0, Math.min(name.length(), MAX_STEM_LENGTH));
        return folder.resolveSibling(
                stem + "." + HexFormat.of().toHexDigits(services.random().nextLong()) + suffix);
    }
}
