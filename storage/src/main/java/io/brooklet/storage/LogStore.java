package io.brooklet.storage;

import static java.util.Objects.requireNonNull;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.FolderNames;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.log.Checkpoint;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.storage.log.LogServices;
import io.brooklet.storage.log.LogTruncation;
import io.brooklet.storage.log.PartitionMetadata;
import io.brooklet.storage.segment.DelayedSegmentDeletion;
import io.brooklet.storage.segment.Segment;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.Uuid;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens, creates and deletes the partition logs in the data folders. Thread-safe for different logs. */
public final class LogStore {
    private static final Logger LOG = LoggerFactory.getLogger(LogStore.class);

    /** The metadata log's folder. No partition can have this name, since theirs end in a number. */
    public static final String METADATA_FOLDER = "metadata";

    private static final String DELETED_SUFFIX = "-delete";
    private static final Pattern PENDING_DELETION = Pattern.compile(".+\\.[0-9a-f]{16}" + DELETED_SUFFIX);
    private static final Pattern PARTITION_NAME = Pattern.compile("(?s).+-\\p{javaDigit}+");
    private static final String STRAY_SUFFIX = "-stray";

    /** Leaves room for the suffixes within the 255 bytes that file systems allow a name. */
    private static final int MAX_STEM_LENGTH = 200;

    private final LogServices services;
    private final Disk disk;
    private final BooleanSupplier foldersAreIntact;
    private final Map<Path, Integer> logsPerRoot = new ConcurrentHashMap<>();
    private final List<Path> roots = new ArrayList<>();
    private final Map<Path, FolderNames> namesPerRoot = new HashMap<>();
    private final Set<Log> openLogs = ConcurrentHashMap.newKeySet();
    private final Set<Log> internalLogs = ConcurrentHashMap.newKeySet();

    /** Log folders that existed at startup, and that no partition has opened yet. */
    private final Set<Path> unclaimed = ConcurrentHashMap.newKeySet();

    /** Also finishes deletions that the last run began. */
    public LogStore(LogServices services, DataFolders folders) throws IOException {
        this.services = services;
        disk = services.disk();
        foldersAreIntact = () -> folders.firstMissing() == null;
        for (DataFolder folder : folders.all()) {
            Path root = folder.path();
            roots.add(root);
            logsPerRoot.put(root, 0);
            namesPerRoot.put(root, folder.newFolderNames());
            for (String name : folder.logNames()) {
                namesIn(root).add(name);
                unclaimed.add(root.resolve(name));
            }
            for (String name : disk.list(root)) {
                if (PENDING_DELETION.matcher(name).matches()) {
                    services.scheduler().execute(() -> erase(root.resolve(name), List.of()));
                }
            }
        }
    }

    static boolean isLogName(String name) {
        return PARTITION_NAME.matcher(name).matches() || name.equals(METADATA_FOLDER);
    }

    public Log openMetadata(LogConfig config) throws IOException {
        return open(METADATA_FOLDER, Uuid.ZERO, config);
    }

    /** Recovers the partition's log, or starts an empty one. */
    public Log open(TopicPartition partition, Uuid topicId, LogConfig config) throws IOException {
        return open(partition.toString(), topicId, config);
    }

    /** Whether the partition had a folder at the start, and has not been opened since. */
    public boolean awaitsRecovery(TopicPartition partition) {
        return roots.stream().anyMatch(root -> unclaimed.contains(folderIn(root, partition.toString())));
    }

    public int dataFolderCount() {
        return roots.size();
    }

    /** The logs that have been opened and not deleted. Any thread may ask. */
    public List<Log> openLogs() {
        return List.copyOf(openLogs);
    }

    /** Of the open logs, the metadata log and those of topics named like Kafka's internal ones, with two underscores. */
    public List<Log> internalLogs() {
        return List.copyOf(internalLogs);
    }

    private Log open(String name, Uuid topicId, LogConfig config) throws IOException {
        Log log = recoverOrStart(name, topicId, config);
        openLogs.add(log);
        if (name.equals(METADATA_FOLDER) || name.startsWith("__")) {
            internalLogs.add(log);
        }
        logsPerRoot.merge(rootOf(log.folder()), 1, Integer::sum);
        return log;
    }

    /** A new log goes to the data folder that has the fewest. */
    private Log recoverOrStart(String name, Uuid topicId, LogConfig config) throws IOException {
        var ours = new ArrayList<Path>();
        List<Path> existing = foldersNamed(name);
        existing.forEach(unclaimed::remove);
        for (Path folder : existing) {
            if (belongsTo(topicId, folder)) {
                ours.add(folder);
            } else {
                setAside(folder, "it belongs to an earlier topic of that name");
            }
        }
        if (ours.size() > 1) {
            throw new IOException("it has more than one directory, " + ours + ", so remove all but the right one");
        }
        if (ours.size() == 1) {
            return Log.recover(services, claim(rootOf(ours.get(0)), name), topicId, config);
        }
        return Log.empty(services, claim(emptiestRoot(), name), topicId, config, foldersAreIntact);
    }

    private Path emptiestRoot() {
        return Collections.min(roots, Comparator.comparing(root -> logsPerRoot.getOrDefault(root, 0)));
    }

    /** Adopts a folder with no topic id, or one with another id whose checksummed checkpoint has the right one. */
    private boolean belongsTo(Uuid topicId, Path folder) throws IOException {
        String named = PartitionMetadata.readTopicId(disk, folder);
        if (named == null || named.equals(topicId.toString())) {
            return true;
        }
        Checkpoint checkpoint = Checkpoint.read(disk, folder);
        return checkpoint != null && checkpoint.topicId().equals(topicId);
    }

    private List<Path> foldersNamed(String name) {
        return roots.stream()
                .map(root -> folderIn(root, name))
                .filter(disk::exists)
                .toList();
    }

    private Path folderIn(Path root, String name) {
        return root.resolve(namesIn(root).folderOf(name));
    }

    private Path claim(Path root, String name) {
        return root.resolve(namesIn(root).claim(name));
    }

    private void release(Path folder) {
        namesIn(rootOf(folder)).release(folder.getFileName().toString());
    }

    private FolderNames namesIn(Path root) {
        return requireNonNull(namesPerRoot.get(root));
    }

    private static Path rootOf(Path folder) {
        return requireNonNull(folder.getParent());
    }

    /** Renames the unopened folders to {@code -stray}. Call it once all known partitions are open. */
    public void setAsideUnclaimed() throws IOException {
        for (Path folder : unclaimed) {
            setAside(folder, "no topic has such a partition");
        }
        unclaimed.clear();
    }

    /** The topic ids of the {@code -stray} folders. Thread-safe. */
    public Set<String> strayTopicIds() throws IOException {
        var ids = new HashSet<String>();
        for (Path root : roots) {
            for (String name : disk.list(root)) {
                String id =
                        name.endsWith(STRAY_SUFFIX) ? PartitionMetadata.readTopicId(disk, root.resolve(name)) : null;
                if (id != null) {
                    ids.add(id);
                }
            }
        }
        return ids;
    }

    /** Renames the folders at once, and deletes them when their readers finish. It continues past failures. */
    public void delete(Collection<Log> logs) throws IOException {
        for (Log log : logs) {
            forget(log);
            Path renamed = uniqueSibling(log.folder(), DELETED_SUFFIX);
            try {
                List<Segment> segments = log.retire(renamed);
                release(log.folder());
                DelayedSegmentDeletion.after(
                        segments, services.scheduler(), log.config().readerGraceMs(), () -> erase(renamed, segments));
            } catch (IOException e) {
                LOG.error(
                        "{} could not be moved away to be erased ({}). It will be set aside instead.",
                        log.folder(),
                        e.toString());
                log.close();
            }
        }
        for (Path root : roots) {
            disk.syncFolder(root);
        }
    }

    /** Closes a log, and removes its records from the offset on. Opening it again recovers what is left. */
    public void truncate(Log log, long endOffset) throws IOException {
        forget(log);
        log.close();
        new LogTruncation(disk, log.folder()).truncateTo(endOffset);
    }

    private void forget(Log log) {
        openLogs.remove(log);
        internalLogs.remove(log);
        logsPerRoot.merge(rootOf(log.folder()), -1, Integer::sum);
    }

    /** A new folder name for receiving a log snapshot. The next start deletes it unless it was adopted. */
    public Path draftFolder() {
        return uniqueSibling(emptiestRoot().resolve("draft"), DELETED_SUFFIX);
    }

    /** Where to put the files of a partition that has no folder yet, so that opening its log finds them. */
    public Path claimFolder(TopicPartition partition) {
        return claim(emptiestRoot(), partition.toString());
    }

    /** Builds a finished draft's indexes, which reads all of it, so that opening it after {@link #adopt} is quick. */
    public void indexDraft(Path draft, Uuid topicId, LogConfig config) throws IOException {
        Log.recover(services, draft, topicId, config).close();
    }

    /** Renames a finished draft folder to a log's name, which must be unused, so that opening the log finds it. */
    public void adopt(Path draft, String name) throws IOException {
        disk.rename(draft, claim(rootOf(draft), name));
        disk.syncFolder(rootOf(draft));
    }

    /** Erases the folder of a partition whose log could not be opened. */
    public void deleteUnopened(String name) throws IOException {
        for (Path folder : foldersNamed(name)) {
            Path renamed = uniqueSibling(folder, DELETED_SUFFIX);
            disk.rename(folder, renamed);
            unclaimed.remove(folder);
            release(folder);
            disk.syncFolder(rootOf(folder));
            services.scheduler().execute(() -> erase(renamed, List.of()));
        }
    }

    private void erase(Path renamed, List<Segment> segments) {
        try {
            for (Segment segment : segments) {
                services.files().close(segment.allFiles());
            }
            // Without this sync, a power loss could bring back the folder's old name with only some of its files.
            disk.syncFolder(rootOf(renamed));
            WholeFiles.deleteTree(disk, renamed);
        } catch (IOException e) {
            LOG.warn("Could not erase {} ({}). The next start will try again.", renamed, e.toString());
        }
    }

    private void setAside(Path folder, String reason) throws IOException {
        Path aside = uniqueSibling(folder, STRAY_SUFFIX);
        disk.rename(folder, aside);
        release(folder);
        disk.syncFolder(rootOf(folder));
        LOG.warn("Moved {} to {}, because {}. Delete it if you do not need it.", folder, aside.getFileName(), reason);
    }

    private Path uniqueSibling(Path folder, String suffix) {
        String name = folder.getFileName().toString();
        String stem = name.substring(0, Math.min(name.length(), MAX_STEM_LENGTH));
        return folder.resolveSibling(
                stem + "." + HexFormat.of().toHexDigits(services.random().nextLong()) + suffix);
    }
}
