package io.brooklet.server.tier;

import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.settings.RemoteSettings;
import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.LocalDisk;
import io.brooklet.storage.remote.FolderStore;
import io.brooklet.storage.remote.ObjectStore;
import io.brooklet.storage.remote.StoreProvider;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Opens the store that the settings name. */
public final class Stores {

    private static final String EXTENSION = "extensions/brooklet-s3.jar";

    private static @Nullable StoreProvider s3;

    private Stores() {}

    /** It does not contact the store. */
    public static ObjectStore open(BrokerSettings settings) throws IOException {
        StoreProvider.Place place = RemoteSettings.placeOf(settings);
        if (place.url().getScheme().equals("file")) {
            Disk disk = settings.flag(BrokerSetting.EPHEMERAL) ? LocalDisk.ephemeral() : LocalDisk.durable();
            return new FolderStore(disk, Path.of(place.url()).normalize());
        }
        return s3().open(place);
    }

    /** The extension is kept off the class path, where every start would pay for opening it. */
    private static synchronized StoreProvider s3() throws IOException {
        if (s3 == null) {
            Path jar = ownJar().resolveSibling(EXTENSION);
            var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, Stores.class.getClassLoader());
            s3 = ServiceLoader.load(StoreProvider.class, loader)
                    .findFirst()
                    .orElseThrow(() -> new IOException("brooklet.remote.url names S3, and " + jar
                            + " is missing: copy it from the archive's lib folder, or use a file: address."));
        }
        return s3;
    }

    private static Path ownJar() throws IOException {
        try {
            return Path.of(Stores.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IOException("Brooklet cannot tell which folder it is installed in.", e);
        }
    }
}
