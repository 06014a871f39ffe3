package io.brooklet.server.node;

import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.settings.TopicSettings;
import io.brooklet.server.tier.RemoteTier;
import io.brooklet.storage.DataFolder;
import io.brooklet.storage.DataFolders;
import io.brooklet.storage.LogStore;
import io.brooklet.storage.disk.OpenFiles;
import io.brooklet.storage.log.LogServices;
import io.brooklet.time.SchedulerThread;
import io.brooklet.wire.Uuid;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The broker's data folder, its logs and their threads, from locking to the last checkpoint. */
final class Storage implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Storage.class);

    /** Leaves most of the smallest usual limit of 1,024 descriptors to connections. */
    private static final int MAX_IDLE_FILES = 400;

    private final Teardown teardown = new Teardown();
    private final DataFolders folders;
    private final @Nullable RemoteTier tier;
    private final LogServices services;
    private final LogStore store;

    private volatile boolean skipsLastCheckpoints;

    Storage(BrokerSettings settings, Surroundings world, List<Path> paths, FolderWork first) throws IOException {
        try {
            String wantedId = settings.text(BrokerSetting.CLUSTER_ID);
            folders = teardown.add(DataFolders.open(
                    world.disk(),
                    paths,
                    wantedId != null ? wantedId : Uuid.random(world.random()).toString()));
            if (wantedId != null && !wantedId.equals(folders.clusterId())) {
                LOG.warn(
                        "{} has no effect: this data folder belongs to the cluster {}.",
                        BrokerSetting.CLUSTER_ID.key(),
                        folders.clusterId());
            }
            first.run(folders);
            boolean compacts = new TopicSettings(Map.of(), settings).logConfig().compaction() != null;
            for (DataFolder folder : folders.all()) {
                folder.recordCompactsByDefault(compacts);
            }
            var syncer = new SchedulerThread("brooklet-syncer");
            var housekeeper = new SchedulerThread("brooklet-housekeeper");
            int checkpointMs = settings.integer(BrokerSetting.CHECKPOINT_INTERVAL_MS);
            var files = new OpenFiles(world.disk(), MAX_IDLE_FILES);
            tier = settings.flag(BrokerSetting.REMOTE_ENABLE)
                    ? teardown.add(new RemoteTier(settings, housekeeper, world.clock()))
                    : null;
            services = new LogServices(
                    files,
                    world.clock(),
                    world.random(),
                    syncer,
                    housekeeper,
                    checkpointMs,
                    tier == null ? null : tier.reader());
            store = new LogStore(services, folders);
            teardown.add((Closeable) this::closeLogs);
            teardown.add(housekeeper);
            teardown.add(syncer);
        } catch (IOException | RuntimeException e) {
            teardown.run();
            throw e;
        }
    }

    DataFolders folders() {
        return folders;
    }

    /** Null unless the settings turn it on. */
    @Nullable
    RemoteTier tier() {
        return tier;
    }

    LogServices services() {
        return services;
    }

    LogStore store() {
        return store;
    }

    /** Has {@link #close} leave the files as they are. */
    void skipLastCheckpoints() {
        skipsLastCheckpoints = true;
    }

    @Override
    public void close() {
        teardown.run();
    }

    private void closeLogs() {
        LogShutdown.close(store.openLogs(), /* cleanly= */ !skipsLastCheckpoints, services.clock());
    }
}
