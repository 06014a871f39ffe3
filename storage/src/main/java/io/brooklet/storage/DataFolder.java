package io.brooklet.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.WholeFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A folder that this broker has locked, and whose format it understands. */
public final class DataFolder implements Closeable {
    /** Raised whenever an older Brooklet could misread what a newer one stores. */
    public static final int FORMAT_VERSION = 1;

    private static final Logger LOG = LoggerFactory.getLogger(DataFolder.class);
    private static final String IDENTITY_FILE = "brooklet.meta";
    private static final String LOCK_FILE = ".lock";
    private static final String KAFKA_IDENTITY_FILE = "meta.properties";
    private static final String ELSEWHERE = "choose another with --data-dir or log.dirs.";

    private final Path path;
    private final String clusterId;
    private final boolean ignoresCase;
    private final Closeable lock;

    private DataFolder(Path path, String clusterId, boolean ignoresCase, Closeable lock) {
        this.path = path;
        this.clusterId = clusterId;
        this.ignoresCase = ignoresCase;
        this.lock = lock;
    }

    /** Locks the folder. A new or empty one is set up first, with the given cluster id. */
    public static DataFolder open(Disk disk, Path path, String newClusterId) throws UnusableFolderException {
        try {
            prepare(disk, path);
            Closeable lock = disk.tryLock(path.resolve(LOCK_FILE));
            if (lock == null) {
                throw new UnusableFolderException(
                        "The data folder " + path + " is locked by another broker: stop that one, or " + ELSEWHERE);
            }
            try {
                String clusterId = identify(disk, path, newClusterId);
                boolean ignoresCase = disk.exists(path.resolve(IDENTITY_FILE.toUpperCase(Locale.ROOT)));
                return new DataFolder(path, clusterId, ignoresCase, lock);
            } catch (IOException | RuntimeException e) {
                lock.close();
                throw e;
            }
        } catch (UnusableFolderException e) {
            throw e;
        } catch (IOException e) {
            throw new UnusableFolderException(
                    "The data folder " + path + " cannot be used (" + describe(e) + "): mend that, or " + ELSEWHERE, e);
        }
    }

    public Path path() {
        return path;
    }

    public String clusterId() {
        return clusterId;
    }

    /** Whether two names that differ only in case would be the same file. */
    public boolean ignoresCase() {
        return ignoresCase;
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    /** Changes nothing in a folder that belongs to something else. */
    private static void prepare(Disk disk, Path path) throws IOException {
        if (!disk.exists(path)) {
            disk.createFolder(path);
            disk.syncFolder(requireNonNull(path.getParent()));
            return;
        }
        if (!disk.isFolder(path)) {
            throw new UnusableFolderException("The data folder " + path + " is a file: " + ELSEWHERE);
        }
        List<String> names = disk.list(path);
        if (names.contains(IDENTITY_FILE)) {
            return;
        }
        if (names.contains(KAFKA_IDENTITY_FILE)) {
            throw new UnusableFolderException("The data folder " + path + " belongs to Apache Kafka: " + ELSEWHERE);
        }
        for (String name : names) {
            if (LogStore.isLogName(name) && disk.isFolder(path.resolve(name))) {
                throw new UnusableFolderException("The data folder " + path + " has no " + IDENTITY_FILE
                        + ", yet holds the folder " + name + ": restore that file, or " + ELSEWHERE);
            }
        }
        if (names.isEmpty()) {
            restrict(disk, path);
        }
    }

    private static void restrict(Disk disk, Path path) {
        try {
            disk.restrictToOwner(path);
        } catch (IOException e) {
            LOG.warn("Others can list {} ({}), though not read what Brooklet puts in it.", path, describe(e));
        }
    }

    private static String identify(Disk disk, Path path, String newClusterId) throws IOException {
        Path file = path.resolve(IDENTITY_FILE);
        if (!disk.exists(file)) {
            String text = "format.version=" + FORMAT_VERSION + "\ncluster.id=" + newClusterId + "\n";
            WholeFiles.replace(disk, file, UTF_8.encode(text));
            return newClusterId;
        }
        var identity = new Properties();
        identity.load(new StringReader(WholeFiles.readText(disk, file).replace("\\", "")));
        String version = identity.getProperty("format.version", "").strip();
        String clusterId = identity.getProperty("cluster.id", "").strip();
        if (!version.equals(Integer.toString(FORMAT_VERSION)) && version.matches("[1-9][0-9]*")) {
            throw new UnusableFolderException("The data folder " + path + " has format version " + version
                    + ", and this Brooklet reads up to version " + FORMAT_VERSION + ": upgrade Brooklet, or "
                    + ELSEWHERE);
        }
        if (!version.equals(Integer.toString(FORMAT_VERSION)) || clusterId.isEmpty()) {
            throw new UnusableFolderException(
                    file + " lacks its format.version or cluster.id: restore the file, or " + ELSEWHERE);
        }
        return clusterId;
    }

    private static String describe(IOException e) {
        return e instanceof AccessDeniedException
                ? "no permission for " + e.getMessage()
                : String.valueOf(e.getMessage());
    }
}
