package io.brooklet.broker.tier;

import io.brooklet.broker.extension.Extensions;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.RemoteSettings;
import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.LocalDisk;
import io.brooklet.storage.remote.FolderStore;
import io.brooklet.storage.remote.ObjectStore;
import io.brooklet.storage.remote.StoreProvider;
import java.io.IOException;
import java.nio.file.Path;

/** Opens the store that the settings name. */
public final class ObjectStores {

    private ObjectStores() {}

    /** It does not contact the store. */
    public static ObjectStore open(BrokerSettings settings) throws IOException {
        StoreProvider.Location place = RemoteSettings.placeOf(settings);
        if (place.url().getScheme().equals("file")) {
            Disk disk = settings.flag(BrokerSetting.EPHEMERAL) ? LocalDisk.ephemeral() : LocalDisk.durable();
            return new FolderStore(disk, Path.of(place.url()).normalize());
        }
        return Extensions.load(
                        StoreProvider.class,
                        "brooklet-s3.jar",
                        jar -> "brooklet.remote.url names S3, and " + jar
                                + " is missing: copy it from the archive's lib directory, or use a file: address.")
                .open(place);
    }
}
