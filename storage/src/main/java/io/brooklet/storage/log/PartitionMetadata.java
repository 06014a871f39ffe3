package io.brooklet.storage.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.DiskFile;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.wire.Uuid;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Kafka's {@code partition.metadata} file, whose topic id tells a folder from that of an earlier topic of its name. */
public final class PartitionMetadata {
    public static final String FILE_NAME = "partition.metadata";

    private static final String PREFIX = "version: 0\ntopic_id: ";
    private static final int ID_LENGTH = 22;

    private PartitionMetadata() {}

    /** The topic id as text, or null if the file is missing or torn. */
    public static @Nullable String readTopicId(Disk disk, Path folder) throws IOException {
        Path file = folder.resolve(FILE_NAME);
        String text = disk.exists(file)
                ? WholeFiles.readText(disk, file).replace("\r", "").strip()
                : "";
        boolean whole = text.startsWith(PREFIX) && text.length() == PREFIX.length() + ID_LENGTH && text.indexOf(0) < 0;
        return whole ? text.substring(PREFIX.length()) : null;
    }

    static void write(Disk disk, Path folder, Uuid topicId) throws IOException {
        WholeFiles.write(disk, folder.resolve(FILE_NAME), UTF_8.encode(PREFIX + topicId));
    }

    static void sync(Disk disk, Path folder) throws IOException {
        try (DiskFile file = disk.open(folder.resolve(FILE_NAME))) {
            file.sync();
        }
    }
}
