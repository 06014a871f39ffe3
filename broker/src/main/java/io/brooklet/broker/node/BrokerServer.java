package io.brooklet.broker.node;

import io.brooklet.broker.api.ApiHandlers;
import io.brooklet.broker.api.RequestDispatcher;
import io.brooklet.broker.api.admin.LogDirs;
import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.extension.Extensions;
import io.brooklet.broker.metadata.Controller;
import io.brooklet.broker.partition.AppendInfo;
import io.brooklet.broker.partition.Partition;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.request.ClusterView;
import io.brooklet.broker.request.RequestInterceptor;
import io.brooklet.broker.security.Authorizer;
import io.brooklet.broker.security.quota.ClientQuotas;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.share.ShareSessions;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.sharepartition.ShareCoordinatorClient;
import io.brooklet.storage.LogStore;
import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.WriteProbe;
import io.brooklet.storage.log.Log;
import io.brooklet.time.Scheduler;
import io.brooklet.time.SchedulerThread;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Result;
import io.brooklet.wire.batch.RecordBatch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One run of a broker, from recovery to shutdown. It creates the coordinators, the request dispatcher and their
 * threads.
 */
public final class BrokerServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(BrokerServer.class);

    private static final long FOLDER_CHECK_INTERVAL_MS = 1_000;
    private static final int HEALTH_PROBE_BYTES = 4096;

    private final ShutdownSequence shutdown;
    private final BrokerStorage storage;
    private final ReplicationMode replicationMode;
    private final Scheduler coordinatorThread;
    private final CoordinatorLoader loaded;
    private final LogMaintenance maintenance;
    private final RequestDispatcher dispatcher;

    /**
     * Recovers the logs and loads the coordinators. It adds what it opens to the shutdown sequence, which the caller must
     * run if this throws.
     *
     * @param self this node's id and addresses
     * @param dropClients closes every connection, and accepts none until the next run serves
     */
    BrokerServer(
            BrokerSettings settings,
            BrokerHooks hooks,
            BrokerStorage storage,
            Leadership.Node self,
            Runnable dropClients,
            ShutdownSequence shutdown)
            throws IOException {
        this.shutdown = shutdown;
        this.storage = storage;
        BrokerEnvironment environment = hooks.environment();
        Scheduler publisher = shutdown.add(new SchedulerThread("brooklet-publisher"));
        Scheduler worker = shutdown.add(new SchedulerThread("brooklet-worker"));
        coordinatorThread = shutdown.add(new SchedulerThread("brooklet-coordinator"));
        var threads = new CoordinatorLoader.Threads(coordinatorThread, publisher, worker);
        replicationMode = shutdown.add(
                settings.isCluster()
                        ? clusterExtension().join(settings, environment, storage.folders(), self)
                        : StandaloneMode.in(storage.folders(), self, environment.clock(), threads));
        shutdown.add((AutoCloseable) dropClients::run);

        loaded = CoordinatorLoader.load(settings, environment, storage, replicationMode, threads);
        maintenance =
                shutdown.add(new LogMaintenance(loaded.settings(), storage, loaded.partitions(), replicationMode));
        RequestInterceptor interceptor = shutdown.add(hooks.interceptors().apply(loaded.coordinators()));
        var apis = new ApiHandlers(
                cluster(),
                new LogDirs(environment.disk(), storage.folders().paths()),
                loaded.partitions(),
                loaded.settings(),
                loaded.controller(),
                loaded.coordinators(),
                loaded.routes().transactions(),
                shares(),
                shutdown.add(new ShareSessions(shares(), settings.integer(BrokerSetting.SHARE_MAX_SESSIONS))),
                loaded.groupConfigs(),
                loaded.policies(),
                replicationMode::metadataEndOffset,
                worker,
                environment.clock());
        dispatcher = new RequestDispatcher(
                apis,
                interceptor,
                Authorizer.of(settings, loaded.policies()),
                new ClientQuotas(
                        loaded.policies(),
                        environment.clock(),
                        settings.integer(BrokerSetting.QUOTA_WINDOW_NUM),
                        TimeUnit.SECONDS.toMillis(settings.number(BrokerSetting.QUOTA_WINDOW_SIZE_SECONDS))));
    }

    /** Open files take writes after their folder has been deleted, so nothing else would notice. */
    void watchDataFolders(Consumer<String> onFatalError) {
        coordinatorThread.schedule(FOLDER_CHECK_INTERVAL_MS, () -> {
            Path missing = firstMissingFolder();
            if (missing == null) {
                watchDataFolders(onFatalError);
            } else {
                onFatalError.accept(
                        "The data folder " + missing
                                + " was deleted, moved or replaced while the broker was using it, so the broker has stopped: put the folder back, or start again with an empty one.");
            }
        });
    }

    /** A data folder, or the folder of a log that holds the broker's own state, that has been deleted. */
    private @Nullable Path firstMissingFolder() {
        Path missing = storage.folders().firstMissing();
        return missing != null
                ? missing
                : logs().stream()
                        .filter(log -> isInternal(log.folder().getFileName().toString()) && log.checkDeleted())
                        .map(Log::folder)
                        .findFirst()
                        .orElse(null);
    }

    private static boolean isInternal(String logName) {
        return logName.equals(LogStore.METADATA_FOLDER)
                || (logName.startsWith("__") && Topic.isInternal(logName.substring(0, logName.lastIndexOf('-'))));
    }

    /** Why it cannot store what clients send, or null if it can. It tries a small write in each data folder. */
    public @Nullable String storageProblem() {
        if (firstMissingFolder() != null) {
            return "A data folder has been deleted.";
        }
        Disk disk = storage.services().disk();
        boolean takesWrites = storage.folders().paths().stream()
                        .allMatch(folder -> WriteProbe.succeeds(disk, folder, HEALTH_PROBE_BYTES))
                && logs().stream().allMatch(Log::takesWrites);
        return takesWrites ? null : "The disk is full, or refuses writes for another reason.";
    }

    public Partitions partitions() {
        return loaded.partitions();
    }

    /** With the changes that have been made at run time. */
    public BrokerSettings settings() {
        return loaded.settings().get();
    }

    public Controller controller() {
        return loaded.controller();
    }

    public Coordinators coordinators() {
        return loaded.coordinators();
    }

    /** Unlike this node's own share coordinator, it also reaches the share groups of other nodes. */
    public ShareCoordinatorClient shares() {
        return loaded.routes().shares();
    }

    /** See {@link ReplicationMode#appendAtLeader}. */
    public CompletableFuture<Result<AppendInfo>> appendAtLeader(Partition replica, RecordBatch batch) {
        return replicationMode.appendAtLeader(replica, batch);
    }

    public ClusterView cluster() {
        return new ClusterView(storage.folders().clusterId(), replicationMode, replicationMode.quorum());
    }

    public LogMaintenance maintenance() {
        return maintenance;
    }

    /** The logs that are open, the metadata log among them. */
    public List<Log> logs() {
        return storage.store().openLogs();
    }

    RequestDispatcher dispatcher() {
        return dispatcher;
    }

    /** Creates those of the topics that do not exist. */
    public void createTopics(List<BrokerSpec.TopicSpec> topics) throws IOException {
        var missing = new ArrayList<Controller.NewTopic>();
        for (BrokerSpec.TopicSpec wanted : topics) {
            Topic existing = partitions().topic(wanted.name());
            if (existing == null) {
                missing.add(controller().newTopic(wanted.name(), wanted.partitionCount(), -1, wanted.settings()));
            } else if (wanted.partitionCount() != BrokerSpec.DEFAULT_PARTITIONS
                    && wanted.partitionCount() != existing.partitionCount()) {
                LOG.warn(
                        "Topic {} exists already, and keeps its {} partitions.",
                        existing.name(),
                        existing.partitionCount());
            }
        }
        if (!missing.isEmpty()) {
            List<Result<Topic>> results = controller().create(missing, false).join();
            for (int i = 0; i < results.size(); i++) {
                // Another node that was started with the same topics may have been quicker.
                // On a single node, the same error means that the topic is listed twice.
                if (results.get(i).errorCode() != ErrorCode.NONE
                        && (replicationMode.quorum() == null
                                || results.get(i).errorCode() != ErrorCode.TOPIC_ALREADY_EXISTS)) {
                    throw new IOException("Topic " + Printable.of(missing.get(i).name()) + " cannot be created. "
                            + results.get(i).errorMessage());
                }
            }
        }
    }

    /** Stops as the death of the process would: the files stay as they are, and the next node must recover them. */
    void kill() {
        storage.skipLastCheckpoints();
        shutdown.run();
    }

    /** Closes the connections, syncs every log, and unlocks the data folder. */
    @Override
    public void close() {
        replicationMode.retire();
        shutdown.run();
    }

    private static ReplicationMode.Provider clusterExtension() throws IOException {
        return Extensions.load(
                ReplicationMode.Provider.class,
                "brooklet-cluster.jar",
                jar -> "controller.quorum.voters lists a cluster, and " + jar
                        + " is missing: copy it from the archive's"
                        + " lib folder, or put io.brooklet:brooklet-cluster on the class path.");
    }
}
