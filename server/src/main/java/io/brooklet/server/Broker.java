package io.brooklet.server;

import io.brooklet.server.api.Interceptor;
import io.brooklet.server.control.Controls;
import io.brooklet.server.control.Operator;
import io.brooklet.server.control.Rig;
import io.brooklet.server.http.Guard;
import io.brooklet.server.http.Router;
import io.brooklet.server.node.FolderWork;
import io.brooklet.server.node.Host;
import io.brooklet.server.node.Plan;
import io.brooklet.server.node.StartupException;
import io.brooklet.server.node.Surroundings;
import io.brooklet.server.node.Teardown;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.Endpoint;
import io.brooklet.server.settings.HttpSettings;
import io.brooklet.server.settings.Listener;
import io.brooklet.server.settings.SettingException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A running broker. */
public final class Broker implements AutoCloseable {
    private final Teardown teardown;
    private final Host host;
    private final @Nullable Controls controls;
    private final @Nullable HttpAddress http;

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
    public static Broker start(Plan plan, Surroundings world) {
        var teardown = new Teardown();
        boolean interrupted = Thread.interrupted(); // It would close every file as soon as that was used.
        try {
            return new Broker(plan, world, teardown);
        } catch (IOException | SettingException e) {
            teardown.run();
            throw new StartupException(String.valueOf(e.getMessage()), e);
        } catch (RuntimeException | Error e) {
            teardown.run();
            throw e;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private Broker(Plan plan, Surroundings world, Teardown teardown) throws IOException {
        this.teardown = teardown;
        HttpSettings httpSettings = HttpSettings.of(plan.settings(), plan.listeners());
        if (plan.hasControls()) {
            var rig = new Rig(world);
            host = teardown.add(new Host(plan, rig.surroundings(), rig::interceptor));
            controls = teardown.add(new Controls(host, rig));
        } else {
            host = teardown.add(new Host(plan, world, topics -> Interceptor.NONE));
            controls = null;
        }
        host.start(FolderWork.NONE, node -> node.createTopics(plan.topics()));

        http = httpSettings == null ? null : serveHttp(httpSettings);
    }

    /** The listeners, with the ports that they got. */
    public List<Listener> listeners() {
        return host.listeners();
    }

    /** Where it serves HTTP, if it does. */
    public @Nullable HttpAddress http() {
        return http;
    }

    public List<Path> dataFolders() {
        return host.dataFolders();
    }

    /** Returns only if the broker has had to stop serving, as when its data folder is deleted. It has logged why. */
    public void awaitFatalError() {
        host.fatalError().join();
    }

    /** Null unless the plan asked for them. */
    public @Nullable Controls controls() {
        return controls;
    }

    /** Closes the connections, syncs every log, and unlocks the data folder. A second call does nothing. */
    @Override
    public void close() {
        teardown.run();
    }

    private HttpAddress serveHttp(HttpSettings settings) throws IOException {
        Operator operator = controls != null ? controls.operator() : teardown.add(new Operator(host));
        boolean servesControls = host.plan().settings().flag(BrokerSetting.TEST_CONTROLS);
        var guard = new Guard(settings);
        Router router = teardown.add(new Router(guard, operator, servesControls ? controls : null));
        int port = host.sockets().serveHttp(settings, router);
        return new HttpAddress(new Endpoint(settings.reachableHost(), port), guard.generatedToken());
    }
}
