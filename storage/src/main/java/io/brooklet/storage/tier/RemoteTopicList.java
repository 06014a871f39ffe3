package io.brooklet.storage.tier;

import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.remote.ChecksummedFrame;
import io.brooklet.wire.MalformedException;
import io.brooklet.wire.WireReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * A local file of the topic folders that this broker has written to in the store. A topic is added before its first
 * object and removed after its last, so a deletion survives a crash, and no broker deletes what another has stored.
 */
public final class RemoteTopicList {

    private static final String FILE_NAME = "brooklet.remote";

    private final Disk disk;
    private final Path file;
    private Set<String> folders = Set.of();

    /** It lives in one of the data folders. */
    public RemoteTopicList(Disk disk, List<Path> dataFolders) throws IOException {
        this.disk = disk;
        file = dataFolders.stream()
                .map(folder -> folder.resolve(FILE_NAME))
                .filter(disk::exists)
                .findFirst()
                .orElse(dataFolders.get(0).resolve(FILE_NAME));
        try {
            if (disk.exists(file)) {
                List<String> listed = ChecksummedFrame.decode(
                        WholeFiles.read(disk, file), in -> ChecksummedFrame.readList(in, WireReader::string));
                folders = new TreeSet<>(listed);
            }
        } catch (MalformedException e) {
            throw new IOException(
                    file + " cannot be read, because " + e.getMessage()
                            + ": delete it. The objects of topics that were just deleted may then stay in the store.",
                    e);
        }
    }

    Set<String> folders() {
        return folders;
    }

    void add(String folder) throws IOException {
        if (!folders.contains(folder)) {
            change(changed -> changed.add(folder));
        }
    }

    void remove(String folder) throws IOException {
        change(changed -> changed.remove(folder));
    }

    private void change(Predicate<Set<String>> edit) throws IOException {
        var changed = new TreeSet<>(folders);
        if (edit.test(changed)) {
            WholeFiles.replace(
                    disk,
                    file,
                    ChecksummedFrame.encode(
                            out -> ChecksummedFrame.writeList(out, changed, (folder, same) -> out.string(folder))));
            folders = changed;
        }
    }
}
