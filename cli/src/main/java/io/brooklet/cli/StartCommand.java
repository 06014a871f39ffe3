package io.brooklet.cli;

import io.brooklet.server.Broker;
import io.brooklet.server.Surroundings;
import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.server.settings.Listener;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a broker until the process is told to stop. */
record StartCommand(StartArguments arguments) {
    private static final Logger LOG = LoggerFactory.getLogger(StartCommand.class);

    /** Returns only by throwing. A signal ends the process, once the shutdown hook has closed the broker. */
    int run() {
        spareNettyItsProbes();
        Broker.Plan plan = arguments.plan(System.getenv(), LOG::warn);
        var started = new CompletableFuture<Optional<Broker>>();
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> started.join().ifPresent(StartCommand::stop), "brooklet-shutdown"));
        try {
            Broker broker = Broker.start(plan, Surroundings.real(plan.settings()));
            started.complete(Optional.of(broker));
            System.out.print(banner(broker, plan.settings()));
        } finally {
            started.complete(Optional.empty());
        }
        return new CompletableFuture<Integer>().join();
    }

    private static void stop(Broker broker) {
        broker.close();
        LOG.info("Stopped.");
    }

    private static String banner(Broker broker, BrokerSettings settings) {
        var banner = new StringBuilder("Brooklet " + Main.version() + " is ready.\n");
        List<Listener> listeners = broker.listeners();
        for (Listener listener : listeners) {
            banner.append("  bootstrap  ").append(listener.advertised());
            if (listeners.size() > 1
                    || listener.advertised().port() != listener.bound().port()) {
                banner.append("  (")
                        .append(listener.name())
                        .append(", listening on ")
                        .append(listener.bound())
                        .append(')');
            }
            banner.append('\n');
        }
        String fate = settings.flag(BrokerSetting.EPHEMERAL) ? "  (deleted at exit)" : "";
        broker.dataFolders()
                .forEach(folder -> banner.append("  data       ")
                        .append(folder)
                        .append(fate)
                        .append('\n'));
        return banner.toString();
    }

    /** Netty would scan the network interfaces for an id that nothing here needs, and load the flight recorder. */
    private static void spareNettyItsProbes() {
        Properties system = System.getProperties();
        system.putIfAbsent("io.netty.machineId", "00:00:00:00:00:01");
        system.putIfAbsent("io.netty.processId", "1");
        system.putIfAbsent("io.netty.jfr.enabled", "false");
        system.putIfAbsent("io.netty.leakDetection.level", "disabled");
    }
}
