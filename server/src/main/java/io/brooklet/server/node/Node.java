package io.brooklet.server.node;

import io.brooklet.coordinator.delivery.Deliveries;
import io.brooklet.coordinator.delivery.DeliveryCoordinator;
import io.brooklet.coordinator.group.GroupCoordinator;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.coordinator.transaction.TransactionCoordinator;
import io.brooklet.server.Extensions;
import io.brooklet.server.api.Apis;
import io.brooklet.server.api.Cluster;
import io.brooklet.server.api.Dispatcher;
import io.brooklet.server.api.Interceptor;
import io.brooklet.server.api.admin.LogDirs;
import io.brooklet.server.partition.Appended;
import io.brooklet.server.partition.Partition;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.presence.Departures;
import io.brooklet.server.quota.Throttles;
import io.brooklet.server.replication.Leadership;
import io.brooklet.server.replication.Quorum;
import io.brooklet.server.security.Authorizer;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.share.ShareSessions;
import io.brooklet.server.topic.Controller;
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
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of a broker: its logs, its coordinators, and their threads. */
public final class Node implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Node.class);

    private static final long FOLDER_CHECK_INTERVAL_MS = 1_000;
    private static final int HEALTH_PROBE_BYTES = 4096;

    private final Teardown teardown;
    private final Storage storage;
    private final Role role;
    private final Coordinators coordinators;
    private final Upkeep upkeep;
    private final Dispatcher dispatcher;

    /**
     * What a node is given by its host.
     *
     * @param self its id and addresses
     * @param observer makes what sees the requests first, if anything does
     * @param dropClients closes every connection, and lets none in until the next node serves
     * @param onFatalError is told, on one of the node's own threads, why the node must be killed
     */
    record Site(
            BrokerSettings settings,
            Surroundings world,
            List<Path> dataFolders,
            Leadership.Node self,
            Function<Partitions, Interceptor> observer,
            Runnable dropClients,
            BiConsumer<Node, String> onFatalError) {}

    /** Adds what it opens to the teardown, which the caller must run if this throws. */
    Node(Site site, FolderWork first, Teardown teardown) throws IOException {
        this.teardown = teardown;
        BrokerSettings settings = site.settings;
        storage = teardown.add(new Storage(settings, site.world, site.dataFolders, first));
        Scheduler publisher = teardown.add(new SchedulerThread("brooklet-publisher"));
        Scheduler worker = teardown.add(new SchedulerThread("brooklet-worker"));
        Scheduler coordinatorThread = teardown.add(new SchedulerThread("brooklet-coordinator"));
        var threads = new Coordinators.Threads(coordinatorThread, publisher, worker);
        role = teardown.add(
                settings.isCluster()
                        ? clusterExtension().join(settings, site.world, storage.folders(), site.self)
                        : Alone.in(storage.folders(), site.self, site.world.clock(), threads));
        teardown.add((AutoCloseable) site.dropClients::run);
        coordinators = Coordinators.load(settings, site.world, storage, role, threads);
        upkeep = teardown.add(new Upkeep(settings, storage, coordinators.partitions(), role));

        Interceptor interceptor = site.observer.apply(coordinators.partitions());
        if (settings.flag(BrokerSetting.DROP_DISCONNECTED_MEMBERS)) {
            interceptor = interceptor.around(teardown.add(new Departures(groups())));
        }
        var apis = new Apis(
                new Cluster(storage.folders().clusterId(), role, role.quorum()),
                new LogDirs(site.world.disk(), site.dataFolders),
                coordinators.partitions(),
                coordinators.controller(),
                coordinators.machines(),
                coordinators.routes().enrolments(),
                deliveries(),
                teardown.add(new ShareSessions(deliveries(), settings.integer(BrokerSetting.SHARE_MAX_SESSIONS))),
                coordinators.groupConfigs(),
                coordinators.policies(),
                role::metadataEndOffset,
                worker,
                site.world.clock());

        dispatcher = new Dispatcher(
                apis,
                interceptor,
                Authorizer.of(settings, coordinators.policies()),
                new Throttles(
                        coordinators.policies(),
                        site.world.clock(),
                        settings.integer(BrokerSetting.QUOTA_WINDOW_NUM),
                        TimeUnit.SECONDS.toMillis(settings.number(BrokerSetting.QUOTA_WINDOW_SIZE_SECONDS))));
        watchDataFolders(coordinatorThread, site.onFatalError);
    }

    /** Open files take writes after their folder has been deleted, so nothing else would notice. */
    private void watchDataFolders(Scheduler thread, BiConsumer<Node, String> onFatalError) {
        thread.schedule(FOLDER_CHECK_INTERVAL_MS, () -> {
            Path missing = storage.folders().firstMissing();
            if (missing == null) {
                watchDataFolders(thread, onFatalError);
            } else {
                onFatalError.accept(
                        this,
                        "The data folder " + missing
                                + " was deleted, moved or replaced while the broker was using it, so the broker has stopped: put the folder back, or start again with an empty one.");
            }
        });
    }

    /** Why it cannot store what clients send, or null if it can. It tries a small write in each data folder. */
    public @Nullable String storageProblem() {
        if (storage.folders().firstMissing() != null) {
            return "A data folder has been deleted.";
        }
        Disk disk = storage.services().disk();
        boolean takesWrites = storage.folders().paths().stream()
                        .allMatch(folder -> WriteProbe.succeeds(disk, folder, HEALTH_PROBE_BYTES))
                && logs().stream().allMatch(Log::takesWrites);
        return takesWrites ? null : "The disk is full, or refuses writes for another reason.";
    }

    public Partitions partitions() {
        return coordinators.partitions();
    }

    public Controller controller() {
        return coordinators.controller();
    }

    public GroupCoordinator groups() {
        return coordinators.machines().groups();
    }

    public TransactionCoordinator transactions() {
        return coordinators.machines().transactions();
    }

    public DeliveryCoordinator delivery() {
        return coordinators.machines().delivery();
    }

    /** Unlike {@link #delivery}, it also reaches the share groups of other nodes. */
    public Deliveries deliveries() {
        return coordinators.routes().deliveries();
    }

    /** See {@link Role#appendAtLeader}. */
    public CompletableFuture<Result<Appended>> appendAtLeader(Partition replica, RecordBatch batch) {
        return role.appendAtLeader(replica, batch);
    }

    public Leadership leadership() {
        return role;
    }

    /** Null for a broker that is alone. */
    public @Nullable Quorum quorum() {
        return role.quorum();
    }

    public Upkeep upkeep() {
        return upkeep;
    }

    /** The logs that are open, the metadata log among them. */
    public List<Log> logs() {
        return storage.store().openLogs();
    }

    Dispatcher dispatcher() {
        return dispatcher;
    }

    /** Creates those of the topics that do not exist. */
    public void createTopics(List<Plan.WantedTopic> topics) throws IOException {
        var missing = new ArrayList<Controller.NewTopic>();
        for (Plan.WantedTopic wanted : topics) {
            Topic existing = partitions().topic(wanted.name());
            if (existing == null) {
                missing.add(controller().newTopic(wanted.name(), wanted.partitionCount(), -1, wanted.settings()));
            } else if (wanted.partitionCount() != Plan.DEFAULT_PARTITIONS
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
                        && (quorum() == null || results.get(i).errorCode() != ErrorCode.TOPIC_ALREADY_EXISTS)) {
                    throw new IOException("Topic " + Printable.of(missing.get(i).name()) + " cannot be created. "
                            + results.get(i).errorMessage());
                }
            }
        }
    }

    /** Stops as the death of the process would: the files stay as they are, and the next node must recover them. */
    void kill() {
        storage.skipLastCheckpoints();
        teardown.run();
    }

    /** Closes the connections, syncs every log, and unlocks the data folder. */
    @Override
    public void close() {
        role.retire();
        teardown.run();
    }

    private static Role.Provider clusterExtension() throws IOException {
        return Extensions.load(
                Role.Provider.class,
                "brooklet-cluster.jar",
                jar -> "controller.quorum.voters lists a cluster, and " + jar
                        + " is missing: copy it from the archive's"
                        + " lib folder, or put io.brooklet:brooklet-cluster on the class path.");
    }
}
