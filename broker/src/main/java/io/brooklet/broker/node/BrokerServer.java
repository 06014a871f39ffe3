package io.brooklet.broker.node;

import io.brooklet.broker.api.ApiHandlers;
import io.brooklet.broker.api.RequestDispatcher;
import io.brooklet.broker.api.admin.LogDirs;
import io.brooklet.broker.api.group.ClosedStreamsInterceptor;
import io.brooklet.broker.api.records.FetchQuotaInterceptor;
import io.brooklet.broker.api.records.FetchSessionInterceptor;
import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.extension.Extensions;
import io.brooklet.broker.metadata.Controller;
import io.brooklet.broker.partition.Partitions;
import io.brooklet.broker.replication.Leadership;
import io.brooklet.broker.replication.Quorum;
import io.brooklet.broker.request.ClusterView;
import io.brooklet.broker.request.RequestInterceptor;
import io.brooklet.broker.security.Authorizer;
import io.brooklet.broker.security.OpenListeners;
import io.brooklet.broker.security.quota.ClientQuotas;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.DynamicBrokerSettings;
import io.brooklet.broker.share.ShareSessions;
import io.brooklet.broker.simulation.SimulatedBrokers;
import io.brooklet.coordinator.sharepartition.ShareCoordinatorClient;
import io.brooklet.storage.log.Log;
import io.brooklet.time.Scheduler;
import io.brooklet.time.SchedulerThread;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One run of a broker, from recovery to shutdown. It creates the coordinators, the request dispatcher and their
 * threads.
 */
public final class BrokerServer implements AutoCloseable {

    private final ShutdownSequence shutdown;
    private final BrokerStorage storage;
    private final ReplicationMode replicationMode;
    private final StorageMonitor storageMonitor;
    private final CoordinatorLoader loaded;
    private final LogMaintenance maintenance;
    private final IntFunction<@Nullable RequestDispatcher> dispatchers;

    /**
     * Recovers the logs and loads the coordinators. It adds what it opens to the shutdown sequence, which the caller must
     * run if this throws.
     *
     * @param nodes the id and addresses of each broker that this node appears as
     * @param dropClients closes every connection, and accepts none until the next run serves
     */
    BrokerServer(
            BrokerSettings settings,
            BrokerHooks hooks,
            BrokerStorage storage,
            List<Leadership.Node> nodes,
            OpenListeners listeners,
            Runnable dropClients,
            ShutdownSequence shutdown)
            throws IOException {
        this.shutdown = shutdown;
        this.storage = storage;
        BrokerEnvironment environment = hooks.environment();
        Scheduler publisher = shutdown.add(new SchedulerThread("brooklet-publisher"));
        Scheduler worker = shutdown.add(new SchedulerThread("brooklet-worker"));
        Scheduler coordinatorThread = shutdown.add(new SchedulerThread("brooklet-coordinator"));
        storageMonitor = new StorageMonitor(storage, coordinatorThread);
        var threads = new CoordinatorLoader.Threads(coordinatorThread, publisher, worker);
        if (settings.isCluster()) {
            replicationMode =
                    shutdown.add(clusterExtension().join(settings, environment, storage.folders(), nodes.get(0)));
        } else if (nodes.size() > 1) {
            replicationMode =
                    shutdown.add(new SimulatedMode(settings, storage.folders(), nodes, environment.clock(), threads));
        } else {
            replicationMode =
                    shutdown.add(StandaloneMode.in(storage.folders(), nodes.get(0), environment.clock(), threads));
        }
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
                listeners,
                hooks.schemas(),
                replicationMode::metadataEndOffset,
                worker,
                environment.clock());
        var quotas = new ClientQuotas(loaded.policies(), environment.clock(), settings);
        RequestInterceptor interceptors = new FetchSessionInterceptor(settings, environment.clock())
                .andThen(
                        settings.isStrict()
                                ? new FetchQuotaInterceptor(quotas).andThen(interceptor)
                                : interceptor.andThen(new ClosedStreamsInterceptor(
                                        loaded.coordinators().groups())));
        var dispatcher = new RequestDispatcher(apis, interceptors, Authorizer.of(settings, loaded.policies()), quotas);
        dispatchers = nodes.size() > 1
                ? new BrokerDispatchers((SimulatedMode) replicationMode, dispatcher, shutdown)
                : brokerId -> dispatcher;
        Quorum quorum = replicationMode.quorum();
        if (quorum != null && hooks.adminRequests() != null) {
            quorum.answerWith(hooks.adminRequests());
        }
    }

    /** Null unless {@code brooklet.brokers} asks for several. */
    public @Nullable SimulatedBrokers simulatedBrokers() {
        return replicationMode instanceof SimulatedMode mode ? mode.brokers() : null;
    }

    public StorageMonitor storageMonitor() {
        return storageMonitor;
    }

    public Partitions partitions() {
        return loaded.partitions();
    }

    /** With the changes that have been made at run time. */
    public BrokerSettings settings() {
        return loaded.settings().get();
    }

    /** See {@link DynamicBrokerSettings#subscribe}. */
    void subscribeToSettings(Consumer<BrokerSettings> subscriber) {
        loaded.settings().subscribe(subscriber);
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

    public ReplicationMode replication() {
        return replicationMode;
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

    IntFunction<@Nullable RequestDispatcher> dispatchers() {
        return dispatchers;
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
                        + " lib directory, or put io.brooklet:brooklet-cluster on the class path.");
    }
}
