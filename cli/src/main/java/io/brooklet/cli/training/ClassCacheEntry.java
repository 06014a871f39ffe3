package io.brooklet.cli.training;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One entry of the class-data-sharing (CDS) cache: a folder with two archives, and a stamp for each input file. A stamp
 * is an empty file with its input's modification time, which a shell can compare without starting a program. The caller
 * holds the cache's lock.
 *
 * @param inputs modification times from before the training run, so that a build during it leaves the entry stale
 */
record ClassCacheEntry(Path folder, Path java, Path jar, Map<Path, FileTime> inputs) {
    static final String BROKER_ARCHIVE = "broker.jsa";
    static final String COMMANDS_ARCHIVE = "commands.jsa";

    private static final String OWNERS = "owners.txt";
    private static final String SCRATCH = "scratch";
    private static final String ALIAS = "lib";
    private static final Pattern SAME_AS_URL = Pattern.compile("[\\w/.+@-]*");

    static ClassCacheEntry of(Path folder, Path java, Path jar) throws IOException {
        var inputs = new LinkedHashMap<Path, FileTime>();
        inputs.put(java, Files.getLastModifiedTime(java));
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(folderOf(jar), "*.jar")) {
            for (Path library : jars) {
                inputs.put(library, Files.getLastModifiedTime(library));
            }
        }
        return new ClassCacheEntry(folder, java, jar, inputs);
    }

    /** Removes the entries whose Java or installation has gone. */
    static void pruneAbandoned(Path cache) throws IOException {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(cache)) {
            for (Path entry : entries) {
                Path owners = entry.resolve(OWNERS);
                if (Files.exists(owners)
                        && Files.readAllLines(owners).stream().map(Path::of).anyMatch(Files::notExists)) {
                    deleteTree(entry);
                }
            }
        }
    }

    /** Compares whole seconds, as the JVM does, since the cache's file system may have coarser times. */
    boolean isCurrent() throws IOException {
        for (Map.Entry<Path, FileTime> input : inputs.entrySet()) {
            if (!isStamped(input.getKey(), input.getValue())) {
                return false;
            }
        }
        return isIntact(folder.resolve(BROKER_ARCHIVE)) && isIntact(folder.resolve(COMMANDS_ARCHIVE));
    }

    private boolean isIntact(Path archive) throws IOException {
        return Files.exists(archive)
                ? isStamped(archive, Files.getLastModifiedTime(archive))
                : Files.notExists(stampOf(archive));
    }

    /** Empties the entry. Returns a fresh scratch folder, so that a killed run's broker cannot write to it. */
    Path begin() throws IOException {
        deleteTree(folder);
        Path scratch = Files.createDirectories(folder.resolve(SCRATCH));
        Files.write(folder.resolve(OWNERS), List.of(java.toString(), jar.toString()));
        return Files.createTempDirectory(scratch, "");
    }

    /**
     * Java 17 archives no class from a jar whose real path a URL would escape, as it does a space. So such jars are
     * trained as copies, and {@link #finish} leaves a link to the originals in their place, which the JVM accepts.
     */
    Path jarToTrain() throws IOException {
        if (SAME_AS_URL.matcher(jar.toString()).matches()) {
            return jar;
        }
        Path copies = Files.createDirectory(folder.resolve(ALIAS));
        for (Path input : inputs.keySet()) {
            if (!input.equals(java)) {
                Files.copy(input, copies.resolve(input.getFileName()), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
        return copies.resolve(jar.getFileName());
    }

    /** Syncs and stamps it, because the JVM trusts an archive, and crashes on one that is torn or half copied. */
    void keep(Path archive) throws IOException {
        // The JVM makes it read-only.
        if (!archive.toFile().setWritable(true)) {
            throw new IOException("Could not make " + archive + " writable.");
        }
        try (FileChannel file = FileChannel.open(archive, WRITE)) {
            file.force(true);
        }
        Path kept = Files.move(archive, folder.resolve(archive.getFileName()), StandardCopyOption.ATOMIC_MOVE);
        stamp(kept, Files.getLastModifiedTime(kept));
    }

    /** Training runs in the background, so the reason for a missing archive is written to a file. */
    void explain(Exception failure) throws IOException {
        Files.writeString(folder.resolve("failure.txt"), failure + "\nDelete this directory to try again.\n");
    }

    void finish() throws IOException {
        deleteTree(folder.resolve(SCRATCH));
        Path alias = folder.resolve(ALIAS);
        if (Files.exists(alias)) {
            deleteTree(alias);
            Files.createSymbolicLink(alias, folderOf(jar));
        }
        for (Map.Entry<Path, FileTime> input : inputs.entrySet()) {
            stamp(input.getKey(), input.getValue());
        }
    }

    private void stamp(Path file, FileTime time) throws IOException {
        Files.setLastModifiedTime(Files.createFile(stampOf(file)), time);
    }

    private boolean isStamped(Path file, FileTime time) throws IOException {
        Path stamp = stampOf(file);
        return Files.exists(stamp) && seconds(Files.getLastModifiedTime(stamp)) == seconds(time);
    }

    private Path stampOf(Path input) {
        return folder.resolve(input.getFileName() + ".stamp");
    }

    private static Path folderOf(Path file) {
        return file.resolve("..").normalize();
    }

    private static long seconds(FileTime time) {
        return time.toInstant().getEpochSecond();
    }

    /** Does not follow symbolic links. */
    private static void deleteTree(Path top) throws IOException {
        if (Files.exists(top)) {
            try (Stream<Path> tree = Files.walk(top)) {
                for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }
}
