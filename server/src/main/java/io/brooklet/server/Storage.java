package io.brooklet.server;

import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.storage.DataFolders;
import io.brooklet.storage.LogStore;
import io.brooklet.storage.disk.OpenFiles;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.storage.log.Log;
import io.brooklet.storage.log.LogServices;
import io.brooklet.time.SchedulerThread;
import io.brooklet.wire.Uuid;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The broker's data folder, its logs and their threads, from locking to the last checkpoint. */
final class Storage implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Storage.class);

    /** Leaves most of the smallest usual limit of 1,024 descriptors to connections. */
    private static final int MAX_IDLE_FILES = 400;

    private static final int CLOSING_THREADS = 8;

    private final Teardown teardown = new Teardown();
    private final DataFolders folders;
    private final LogServices services;
    private final LogStore store;

    private final boolean ephemeral;

    Storage(BrokerSettings settings, Surroundings world) throws IOException {
        ephemeral = settings.flag(BrokerSetting.EPHEMERAL);
        try {
            List<Path> paths = ephemeral ? List.of(temporaryFolder(world)) : settings.dataFolders();
            folders = teardown.add(DataFolders.open(
                    world.disk(), paths, Uuid.random(world.random()).toString()));
            var syncer = new SchedulerThread("brooklet-syncer");
            var housekeeper = new SchedulerThread("brooklet-housekeeper");
            int checkpointMs = settings.integer(BrokerSetting.CHECKPOINT_INTERVAL_MS);
            var files = new OpenFiles(world.disk(), MAX_IDLE_FILES);
            services = new LogServices(files, world.clock(), world.random(), syncer, housekeeper, checkpointMs);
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

    LogServices services() {
        return services;
    }

    LogStore store() {
        return store;
    }

    @Override
    public void close() {
        teardown.run();
    }

    private Path temporaryFolder(Surroundings world) {
        Path path = Path.of(System.getProperty("java.io.tmpdir"), "brooklet-" + Uuid.random(world.random()))
                .toAbsolutePath();
        teardown.add((Closeable) () -> WholeFiles.deleteTree(world.disk(), path));
        return path;
    }

    /** Several at a time, because a disk takes about as long over many syncs at once as over one. */
    private void closeLogs() {

        var threads = new ArrayList<SchedulerThread>();
        int next = 0;
        for (Log log : store.openLogs()) {
            if (threads.size() < CLOSING_THREADS) {
                threads.add(new SchedulerThread("brooklet-closer"));
            }
            threads.get(next++ % CLOSING_THREADS).execute(() -> close(log));
        }
        threads.forEach(SchedulerThread::close);
    }

    private void close(Log log) {
        try (log) {
            if (!ephemeral) {
                log.checkpoint();
            }
        } catch (IOException e) {
            LOG.warn("{} was not closed cleanly ({}). The next start will check it.", log.folder(), e.getMessage());
        }
    }
}
