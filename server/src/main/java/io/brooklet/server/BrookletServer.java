package io.brooklet.server;

import io.brooklet.admin.http.HttpSettings;
import io.brooklet.admin.http.RouteTable;
import io.brooklet.admin.http.Router;
import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.admin.route.AdminRoutes;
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
import io.brooklet.broker.settings.Endpoint;
import io.brooklet.broker.settings.Listener;
import io.brooklet.broker.settings.SettingException;
import io.brooklet.harness.control.DisconnectedMemberInterceptor;
import io.brooklet.harness.control.TestControls;
import io.brooklet.harness.control.TestHooks;
import io.brooklet.harness.route.ControlRoutes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One node, alone or in a cluster: its broker, its HTTP port, and its test controls if it has any. */
public final class BrookletServer implements AutoCloseable {
    private final ShutdownSequence shutdown = new ShutdownSequence();
    private final @Nullable HttpSettings httpSettings;
    private final BrokerInstance instance;
    private final @Nullable TestControls controls;
    private volatile @Nullable HttpAddress http;

    /**
     * Where a broker serves HTTP.
     *
     * @param generatedToken the one that callers need, unless they need none or it was given in the settings
     */
    public record HttpAddress(Endpoint endpoint, @Nullable String generatedToken) {
        public String url() {
            return "http://" + endpoint;
        }

        /** What to open in a browser. The token is in the fragment, which browsers send to no server. */
        public String consoleLink() {
            return generatedToken == null ? url() : url() + "/#token=" + generatedToken;
        }
    }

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
        httpSettings = HttpSettings.of(settings, spec.listeners());
        if (spec.embedded() || settings.flag(BrokerSetting.TEST_CONTROLS)) {
            var hooks = new TestHooks(environment, settings.isCluster());
            instance = newInstance(spec, hooks.environment(), hooks::interceptor, /* unpooledBuffers= */ true);
            controls = shutdown.add(new TestControls(instance, hooks));
        } else {
            instance = newInstance(
                    spec, environment, coordinators -> RequestInterceptor.NONE, /* unpooledBuffers= */ false);
            controls = null;
        }
    }

    /** Starts the broker where none runs, and the HTTP port the first time. Throws {@link StartupException} if it cannot. */
    public void startNode() {
        boolean interrupted = Thread.interrupted(); // It would close every file as soon as that was used.
        try {
            instance.start(
                    DataFolderTask.NONE, new InitialTopics(instance.spec().topics()));
            if (httpSettings != null && http == null) {
                http = serveHttp(httpSettings);
            }
        } catch (IOException | SettingException e) {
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
        return http;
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
        return shutdown.add(new BrokerInstance(spec, new BrokerHooks(environment, all, unpooledBuffers)));
    }

    private HttpAddress serveHttp(HttpSettings settings) throws IOException {
        AdminOperations operations = controls != null
                ? controls.operations()
                : shutdown.add(new AdminOperations(instance, AdminOperations.Listener.NONE));
        Router router = shutdown.add(new Router(settings, () -> routes(operations)));
        int port = router.listen(instance.sockets());
        return new HttpAddress(
                new Endpoint(settings.reachableHost(), port),
                router.authorizer().generatedToken());
    }

    /** An embedded broker always has controls, but serves them over HTTP only if its settings say so. */
    private RouteTable routes(AdminOperations operations) {
        var routes = new ArrayList<>(AdminRoutes.of(operations));
        String hint = ": see /api/v1/openapi.yaml.";
        if (controls == null || !instance.spec().settings().flag(BrokerSetting.TEST_CONTROLS)) {
            return new RouteTable(routes, hint + " The test controls need brooklet.test.controls=true.");
        }
        routes.addAll(new ControlRoutes(controls).all());
        return new RouteTable(routes, hint);
    }
}
