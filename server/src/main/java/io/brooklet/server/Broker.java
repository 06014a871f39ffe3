package io.brooklet.server;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.server.api.Apis;
import io.brooklet.server.api.Cluster;
import io.brooklet.server.api.admin.LogDirs;
import io.brooklet.server.network.SocketServer;
import io.brooklet.server.replication.Leadership;
import io.brooklet.server.replication.SingleNode;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.settings.Endpoint;
import io.brooklet.server.settings.Listener;
import io.brooklet.server.settings.SettingException;
import io.brooklet.server.share.ShareSessions;
import io.brooklet.server.topic.Controller;
import io.brooklet.time.Scheduler;
import io.brooklet.time.SchedulerThread;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running broker. */
public final class Broker implements AutoCloseable {
    /** Stands for {@code num.partitions} in a {@link Plan}. */
    public static final int DEFAULT_PARTITIONS = -1;

    private static final Logger LOG = LoggerFactory.getLogger(Broker.class);

    private final Teardown teardown;
    private final List<Listener> listeners = new ArrayList<>();
    private final List<Path> dataFolders;

    /**
     * What to start.
     *
     * @param topics the partition counts of topics that must exist before the first client is served
     */
    public record Plan(BrokerSettings settings, List<Listener> listeners, Map<String, Integer> topics) {}

    /** Returns once the broker serves. Throws {@link StartupException} if it cannot. */
    public static Broker start(Plan plan, Surroundings world) {
        var teardown = new Teardown();
        try {
            return new Broker(plan, world, teardown);
        } catch (IOException | SettingException e) {
            teardown.run();
            throw new StartupException(String.valueOf(e.getMessage()), e);
        } catch (RuntimeException | Error e) {
            teardown.run();
            throw e;
        }
    }

    private Broker(Plan plan, Surroundings world, Teardown teardown) throws IOException {
        this.teardown = teardown;
        BrokerSettings settings = plan.settings;
        Storage storage = teardown.add(new Storage(settings, world));
        dataFolders = storage.folders().paths();
        Scheduler publisher = teardown.add(new SchedulerThread("brooklet-publisher"));
        Scheduler worker = teardown.add(new SchedulerThread("brooklet-worker"));
        Scheduler coordinatorThread = teardown.add(new SchedulerThread("brooklet-coordinator"));
        SocketServer sockets = teardown.add(new SocketServer(
                settings.integer(BrokerSetting.NUM_NETWORK_THREADS),
                settings.integer(BrokerSetting.SOCKET_REQUEST_MAX_BYTES)));
        var endpoints = new HashMap<String, Endpoint>();
        for (Listener wanted : plan.listeners) {
            Listener listener = sockets.bind(wanted);
            listeners.add(listener);
            endpoints.put(listener.name(), listener.advertised());
        }
        var node = new SingleNode(
                new Leadership.Node(settings.nodeId(), settings.text(BrokerSetting.BROKER_RACK), endpoints));
        Coordinators coordinators = Coordinators.load(
                settings, world, storage, node, new Coordinators.Threads(coordinatorThread, publisher, worker));
        createTopics(plan.topics, coordinators);
        teardown.add(new Upkeep(settings, storage, coordinators.partitions()));
        var cluster = new Cluster(storage.folders().clusterId(), node);
        sockets.serve(new Apis(
                cluster,
                new LogDirs(world.disk(), dataFolders),
                coordinators.partitions(),
                coordinators.controller(),
                coordinators.groups(),
                coordinators.transactions(),
                coordinators.delivery(),
                teardown.add(
                        new ShareSessions(coordinators.delivery(), settings.integer(BrokerSetting.SHARE_MAX_SESSIONS))),
                coordinators.groupConfigs(),
                worker,
                world.clock()));
    }

    /** The listeners, with the ports that they got. */
    public List<Listener> listeners() {
        return List.copyOf(listeners);
    }

    public List<Path> dataFolders() {
        return dataFolders;
    }

    /** Closes the connections, syncs every log, and unlocks the data folder. A second call does nothing. */
    @Override
    public void close() {
        teardown.run();
    }

    private static void createTopics(Map<String, Integer> partitionCounts, Coordinators coordinators)
            throws IOException {
        Controller controller = coordinators.controller();
        var missing = new ArrayList<Controller.NewTopic>();
        for (Map.Entry<String, Integer> wanted : partitionCounts.entrySet()) {
            Topic existing = coordinators.partitions().topic(wanted.getKey());
            if (existing == null) {
                missing.add(controller.newTopic(wanted.getKey(), wanted.getValue(), -1, Map.of()));
            } else if (wanted.getValue() != DEFAULT_PARTITIONS && wanted.getValue() != existing.partitionCount()) {
                LOG.warn(
                        "Topic {} exists already, and keeps its {} partitions.",
                        existing.name(),
                        existing.partitionCount());
            }
        }
        if (!missing.isEmpty()) {
            for (Result<Topic> created : controller.create(missing, false).join()) {
                if (created.errorCode() != ErrorCode.NONE) {
                    throw new IOException(created.errorMessage());
                }
            }
        }
    }
}
