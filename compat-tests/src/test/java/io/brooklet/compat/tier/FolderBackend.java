package io.brooklet.compat.tier;

import io.brooklet.compat.harness.TempFolder;
import io.brooklet.storage.disk.LocalDisk;
import io.brooklet.storage.remote.FolderStore;
import io.brooklet.storage.remote.ObjectStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A temporary folder. It goes down as a mount does, by becoming something else. */
public final class FolderBackend implements Backend {

    private final TempFolder home = new TempFolder();
    private final Path root = home.path().resolve("the tier");
    private final Path aside = home.path().resolve("aside");

    public FolderBackend() throws IOException {
        Files.createDirectory(root);
    }

    @Override
    public Map<String, String> settings(String prefix) {
        return Map.of(
                "remote.log.storage.system.enable",
                "true",
                "brooklet.remote.url",
                root.resolve(prefix).toUri().toString());
    }

    @Override
    public ObjectStore open(String prefix) {
        return new FolderStore(LocalDisk.ephemeral(), root.resolve(prefix));
    }

    @Override
    public void goDown() throws IOException {
        Files.move(root, aside);
        Files.createFile(root);
    }

    @Override
    public void comeBack() throws IOException {
        Files.delete(root);
        Files.move(aside, root);
    }

    @Override
    public void close() throws IOException {
        home.close();
    }
}
