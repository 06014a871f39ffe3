package io.brooklet.cli.container;

import io.brooklet.storage.DataFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Chooses the data folder in a container, by looking for a volume where the Kafka images keep their data. */
record DataVolumes(Path root, Predicate<Path> isOnAVolume) {

    /** The data folder of Brooklet's image, which is always a volume. */
    private static final String OWN = "var/lib/kafka/data";

    private static final String BITNAMI_DIR = "bitnami/kafka/data";
    private static final List<String> APACHE_DIRS = List.of("tmp/kafka-logs", "tmp/kraft-combined-logs");

    static DataVolumes here() {
        Path root = Path.of("/").toAbsolutePath();
        return new DataVolumes(root, path -> isOnAnotherStore(path, root));
    }

    /** Kafka's data is chosen too, so that the broker says how to import it, and does not start empty beside it. */
    Path choose() {
        List<Path> all = Stream.concat(Stream.of(OWN, BITNAMI_DIR), APACHE_DIRS.stream())
                .map(root::resolve)
                .toList();
        for (String markerFile : List.of(DataFolder.IDENTITY_FILE, DataFolder.UNFINISHED_IMPORT, "meta.properties")) {
            for (Path folder : all) {
                if (Files.exists(folder.resolve(markerFile))) {
                    return folder;
                }
            }
        }
        // Bitnami's users mount any of these three.
        if (Stream.of("bitnami", "bitnami/kafka", BITNAMI_DIR)
                .map(root::resolve)
                .anyMatch(isOnAVolume)) {
            return root.resolve(BITNAMI_DIR);
        }
        return APACHE_DIRS.stream()
                .map(root::resolve)
                .filter(isOnAVolume)
                .findFirst()
                .orElse(root.resolve(OWN));
    }

    private static boolean isOnAnotherStore(Path path, Path root) {
        try {
            return !Files.getFileStore(path).equals(Files.getFileStore(root));
        } catch (IOException absent) {
            return false;
        }
    }
}
