package io.brooklet.server.node;

import io.brooklet.server.api.Interceptor;
import io.brooklet.server.network.SocketServer;
import io.brooklet.server.partition.Partitions;
import io.brooklet.server.replication.Leadership;
import io.brooklet.server.security.Gate;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.settings.Listener;
import io.brooklet.server.traffic.Traffic;
import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.WholeFiles;
import io.brooklet.time.Carriers;
import io.brooklet.time.Clock;
import io.brooklet.time.SchedulerThread;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A broker's ports and data folder, and the node that runs on them. Any thread may use it. */
public final class Host implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Host.class);

    private final Teardown teardown = new Teardown();
    private final CompletableFuture<Void> fatalError = new CompletableFuture<>();

    private final Plan plan;
    private final Ports ports;
    private final Traffic traffic;
    private final Node.Site site;

    private volatile @Nullable Node node;

    /** Prepares a new node before its first client. */
    public interface Preparation {
        void run(Node node) throws IOException;
    }

    /** Starts no node yet. {@code observer} makes what sees each node's requests first. */
    public Host(Plan plan, Surroundings world, Function<Partitions, Interceptor> observer) {
        this.plan = plan;
        BrokerSettings settings = plan.settings();

        // A thread starts with its first task, so there is nothing to undo if a listener's settings are refused.
        var threads = new Gate.Threads(
                teardown.add(new SchedulerThread("brooklet-passwords")),
                teardown.add(new SchedulerThread("brooklet-tokens")));
        var gates = new HashMap<String, Gate>();
        for (Listener listener : plan.listeners()) {
            gates.put(listener.name(), new Gate(listener, settings, threads, world.clock()));
        }
        List<Path> folders = isEphemeral() ? List.of(temporaryFolder(world)) : settings.dataFolders();
        traffic = new Traffic(world.clock());
        ports = teardown.add(new Ports(plan, gates, traffic));
        var self = new Leadership.Node(settings.nodeId(), settings.text(BrokerSetting.BROKER_RACK), ports.advertised());
        site = new Node.Site(
                settings,
                world,
                folders,
                self,
                observer,
                () -> sockets().dropClients(),
                (failed, reason) -> Carriers.start("brooklet-stopper", () -> stopFor(failed, reason)));
        teardown.add((AutoCloseable) () -> stopNode(/* cleanly= */ !isEphemeral() || isHandedOver()));
    }

    public Plan plan() {
        return plan;
    }

    /** The listeners, with the ports that they got. Any thread may ask. */
    public List<Listener> listeners() {
        return ports.listeners();
    }

    public List<Path> dataFolders() {
        return site.dataFolders();
    }

    public SocketServer sockets() {
        return ports.sockets();
    }

    /** What its clients do, and have done since its first node. */
    public Traffic traffic() {
        return traffic;
    }

    /** The disk that the data folders are on. */
    public Disk disk() {
        return site.world().disk();
    }

    public Clock clock() {
        return site.world().clock();
    }

    /** Null while the broker is down. A node may stop at any moment, and its coordinators then answer no more. */
    public @Nullable Node node() {
        return node;
    }

    /** Starts a node where none runs, and returns once it serves. If it cannot, the broker stays down. */
    public synchronized void start(FolderWork first, Preparation then) throws IOException {
        var undo = new Teardown();
        try {
            Node started = new Node(site, first, undo);
            ports.listen();
            then.run(started);
            sockets().serve(started.dispatcher());
            node = started;
        } catch (IOException | RuntimeException | Error e) {
            undo.run();
            sockets().stopListening();
            throw e;
        }
    }

    /** Stops the node, if one runs. The ports stay open, and new clients wait there for the next. */
    public synchronized void stopNode(boolean cleanly) {
        Node running = node;
        node = null;
        if (running != null && cleanly) {
            running.close();
        } else if (running != null) {
            running.kill();
        }
    }

    /** Kills the node, and has the ports refuse connections until the next start. */
    public synchronized void crash() {
        sockets().stopListening();
        stopNode(/* cleanly= */ false);
    }

    /** Stops the node cleanly, and has the ports refuse connections until the next start. */
    public synchronized void stop() {
        stopNode(/* cleanly= */ true);
        sockets().stopListening();
    }

    /** Completes if a node has had to stop itself. The reason has been logged by then. */
    public CompletableFuture<Void> fatalError() {
        return fatalError;
    }

    /** A second call does nothing. */
    @Override
    public synchronized void close() {
        teardown.run();
    }

    @SuppressWarnings("ReferenceEquality") // The node may have been stopped, and another started, meanwhile.
    private synchronized void stopFor(Node failed, String reason) {
        if (node == failed) {
            LOG.error("{}", reason);
            crash();
            fatalError.complete(null);
        }
    }

    /** A test's cluster ends all at once, so there is nobody to hand its partitions to. */
    private boolean isHandedOver() {
        return plan.settings().isCluster() && !plan.embedded();
    }

    private boolean isEphemeral() {
        return plan.settings().flag(BrokerSetting.EPHEMERAL);
    }

    private Path temporaryFolder(Surroundings world) {
        Path path = world.temporaryPath();
        teardown.add((Closeable) () -> WholeFiles.deleteTree(world.disk(), path));
        return path;
    }
}
