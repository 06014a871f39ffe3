package io.brooklet.server;

import io.brooklet.admin.http.RouteTable;
import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.admin.operation.OperationException;
import io.brooklet.admin.route.AdminRoutes;
import io.brooklet.admin.schema.RecordSchemas;
import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.node.BrokerEnvironment;
import io.brooklet.broker.node.BrokerHooks;
import io.brooklet.broker.node.BrokerInstance;
import io.brooklet.broker.node.BrokerSpec;
import io.brooklet.broker.node.DataFolderTask;
import io.brooklet.broker.node.InitialTopics;
import io.brooklet.broker.node.ShutdownSequence;
import io.brooklet.broker.node.StartupException;
import io.brooklet.broker.request.RequestInterceptor;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.Listener;
import io.brooklet.broker.settings.SettingException;
import io.brooklet.harness.control.DisconnectedMemberInterceptor;
import io.brooklet.harness.control.TestControls;
import io.brooklet.harness.control.TestHooks;
import io.brooklet.harness.route.ChaosRoutes;
import io.brooklet.harness.route.ControlRoutes;
import io.brooklet.harness.seed.SeedLoader;
import io.brooklet.registry.SchemaRegistry;
import io.brooklet.wire.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One node, alone or in a cluster: its broker, its schema registry, its HTTP ports, and its test controls if it has any. */
public final class BrookletServer implements AutoCloseable {
    private final ShutdownSequence shutdown = new ShutdownSequence();
    private final HttpPorts http;
    private final BrokerInstance instance;
    private final @Nullable TestControls controls;
    private final AdminOperations operations;
    private @Nullable SchemaRegistry registry;

    /** Returns once the broker serves. Throws {@link StartupException} if it cannot. */
    public static BrookletServer start(BrokerSpec spec, BrokerEnvironment environment) {
        BrookletServer server = create(spec, environment);
        try {
            server.startNode();
            return server;
        } catch (RuntimeException | Error e) {
            server.close();
            throw e;
        }
    }

    /** Assembles a node that does not run yet. The nodes of a cluster are created first and then started together. */
    public static BrookletServer create(BrokerSpec spec, BrokerEnvironment environment) {
        try {
            return new BrookletServer(spec, environment);
        } catch (SettingException e) {
            throw new StartupException(String.valueOf(e.getMessage()), e);
        }
    }

    private BrookletServer(BrokerSpec spec, BrokerEnvironment environment) {
        BrokerSettings settings = spec.settings();
        http = new HttpPorts(spec, this::adminRoutes, () -> registry().routes());
        if (spec.embedded() || settings.flag(BrokerSetting.TEST_CONTROLS) || settings.hasChaos()) {
            var hooks = new TestHooks(environment, settings);
            instance = newInstance(spec, hooks.environment(), hooks::interceptor, /* unpooledBuffers= */ true);
            operations = new AdminOperations(instance, hooks, this::schemas);
            controls = shutdown.add(new TestControls(operations, hooks));
        } else {
            instance = newInstance(
                    spec, environment, coordinators -> RequestInterceptor.NONE, /* unpooledBuffers= */ false);
            operations = shutdown.add(new AdminOperations(instance, AdminOperations.Listener.NONE, this::schemas));
            controls = null;
        }
        shutdown.add(http);
    }

    /** Starts the broker where none runs, and the HTTP ports the first time. Throws {@link StartupException} if it cannot. */
    public void startNode() {
        boolean interrupted = Thread.interrupted(); // It would close every file as soon as that was used.
        try {
            BrokerSpec spec = instance.spec();
            instance.start(
                    DataFolderTask.NONE,
                    spec.settings().hasSeed() ? SeedLoader.atStart(operations) : new InitialTopics(spec.topics()));
            http.open(instance.sockets());
        } catch (IOException | SettingException | OperationException e) {
            throw new StartupException(String.valueOf(e.getMessage()), e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    public BrokerInstance instance() {
        return instance;
    }

    /** The listeners, with the ports that they got. */
    public List<Listener> listeners() {
        return instance.listeners();
    }

    /** Where it serves HTTP, if it does. */
    public @Nullable HttpAddress http() {
        return http.admin();
    }

    /** The schema registry's own port, if that is open. */
    public @Nullable HttpAddress registryPort() {
        return http.registry();
    }

    /** The same, which it opens if need be. Throws {@link OperationException} if it cannot. */
    public HttpAddress openRegistryPort() {
        return operations.thread().call(() -> http.openRegistry(instance.sockets()));
    }

    public List<Path> dataFolders() {
        return instance.dataFolders();
    }

    /** Returns only if the broker has had to stop serving, as when its data folder is deleted. It has logged why. */
    public void awaitFatalError() {
        instance.fatalError().join();
    }

    /** Null unless the node is embedded, or its settings ask for them. */
    public @Nullable TestControls controls() {
        return controls;
    }

    /** Closes the connections, syncs every log, and unlocks the data folder. A second call does nothing. */
    @Override
    public void close() {
        shutdown.run();
    }

    private BrokerInstance newInstance(
            BrokerSpec spec,
            BrokerEnvironment environment,
            Function<Coordinators, RequestInterceptor> first,
            boolean unpooledBuffers) {
        Function<Coordinators, RequestInterceptor> all = spec.settings().flag(BrokerSetting.DROP_DISCONNECTED_MEMBERS)
                ? coordinators ->
                        first.apply(coordinators).andThen(new DisconnectedMemberInterceptor(coordinators.groups()))
                : first;
        UnaryOperator<Bytes> adminRequests = spec.settings().isCluster() ? this::answerNode : null;
        return shutdown.add(new BrokerInstance(
                spec, new BrokerHooks(environment, all, this::schemaIdsOf, adminRequests, unpooledBuffers)));
    }

    private Bytes answerNode(Bytes request) {
        return operations.leaders().answer(request);
    }

    private CompletableFuture<Set<Integer>> schemaIdsOf(String subject) {
        return operations.schemaIdsOf(subject);
    }

    /** It returns the interface, so that the JVM links a reference to this method without loading the registry. */
    private RecordSchemas schemas() {
        return registry();
    }

    private synchronized SchemaRegistry registry() {
        if (registry == null) {
            registry = new SchemaRegistry(operations);
        }
        return registry;
    }

    /** An embedded broker always has controls, but serves them over HTTP only if its settings say so. */
    private RouteTable adminRoutes() {
        var routes = new ArrayList<>(AdminRoutes.of(operations));
        String hint = ": see /api/v1/openapi.yaml.";
        BrokerSettings settings = instance.spec().settings();
        if (controls == null || !settings.flag(BrokerSetting.TEST_CONTROLS)) {
            if (controls != null && settings.hasChaos()) {
                routes.addAll(new ChaosRoutes(controls).queries());
            }
            return new RouteTable(routes, hint + " The test controls need brooklet.test.controls=true.");
        }
        routes.addAll(new ControlRoutes(controls).all());
        return new RouteTable(routes, hint);
    }
}
