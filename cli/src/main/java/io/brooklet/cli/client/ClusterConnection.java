package io.brooklet.cli.client;

import io.brooklet.cli.client.ClientFailure.Kind;
import io.brooklet.wire.Printable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A verified, authenticated connection to a cluster. It holds the admin client and creates the other clients. */
public final class ClusterConnection implements AutoCloseable {
    private static final long TLS_CHECK_DELAY_MS = 1_000;
    private static final int DEFAULT_REQUEST_TIMEOUT_MS = 30_000;
    private static final int DEFAULT_API_TIMEOUT_MS = 60_000;

    /** Client metrics are off: a command exits before anyone could read them, and they slow its start. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "bootstrap.servers", "localhost:9092",
            "security.protocol", "PLAINTEXT",
            "client.id", "brooklet-cli",
            "metric.reporters", "",
            "enable.metrics.push", "false");

    private final Map<String, String> settings = new HashMap<>(DEFAULTS);
    private final ClientConfigFile file;
    private final int timeoutMs;

    private final Admin admin;

    /**
     * Connects, or throws a {@link ClientFailure} that says why it cannot.
     *
     * @param given the settings of Kafka's Java clients
     * @param file the file that some of them came from
     * @param timeout how long to wait for the broker's first response
     */
    public ClusterConnection(Map<String, String> given, ClientConfigFile file, Duration timeout) {
        this.file = file;
        settings.putAll(given);
        if (given.containsKey("config.providers")) {
            // The clients would resolve the variables too, but some settings are read before there is a client.
            settings.putAll(create(() -> new AbstractConfig(new ConfigDef(), given, false).originalsStrings()));
        }

        timeoutMs = Math.toIntExact(timeout.toMillis());
        SecurityProtocol protocol = protocol();
        ConnectionDiagnosis diagnosis = firstUsable(BootstrapAddress.parseAll(setting("bootstrap.servers")), protocol);
        admin = create(() -> Admin.create(with(Map.of(), requestTimeoutWithinApiTimeout())));
        try {
            awaitFirstResponse(diagnosis, protocol);
        } catch (RuntimeException e) {
            admin.close(Duration.ZERO);
            throw e;
        }
    }

    /** A warning for each name that is not an admin, producer or consumer setting. */
    public static List<String> warningsFor(Collection<String> names) {
        return names.stream()
                .filter(name -> !AdminClientConfig.configNames().contains(name)
                        && !ProducerConfig.configNames().contains(name)
                        && !ConsumerConfig.configNames().contains(name)
                        && !name.startsWith("config.providers"))
                .sorted()
                .map(name -> "Kafka's clients have no setting " + Printable.of(name)
                        + ": unless a plug-in reads it, check its spelling.")
                .toList();
    }

    Admin admin() {
        return admin;
    }

    AdminClientConfig adminConfig() {
        return new AdminClientConfig(with(Map.of(), Map.of()));
    }

    int timeoutMs() {
        return timeoutMs;
    }

    /** How long a request may take once connected. */
    public Duration apiTimeout() {
        return Duration.ofMillis(numberOr(DEFAULT_API_TIMEOUT_MS, "default.api.timeout.ms"));
    }

    /** Empty if it is not set. */
    String setting(String name) {
        return settings.getOrDefault(name, "").strip();
    }

    /** A value that is not a number is left for the client to reject. */
    long numberOr(long defaultValue, String name) {
        return setting(name).matches("\\d{1,18}") ? Long.parseLong(setting(name)) : defaultValue;
    }

    /** The user's settings override {@code defaults}, and {@code fixed} overrides both. */
    Producer<byte[], byte[]> producer(Map<String, ?> defaults, Map<String, ?> fixed) {
        return create(
                () -> new KafkaProducer<>(with(defaults, fixed), new ByteArraySerializer(), new ByteArraySerializer()));
    }

    Consumer<byte[], byte[]> consumer(Map<String, ?> defaults, Map<String, ?> fixed) {
        return create(() ->
                new KafkaConsumer<>(with(defaults, fixed), new ByteArrayDeserializer(), new ByteArrayDeserializer()));
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    /** Unlike a consumer, the admin client rejects an API timeout below its request timeout. */
    private Map<String, Object> requestTimeoutWithinApiTimeout() {
        long apiTimeoutMs = numberOr(Long.MAX_VALUE, "default.api.timeout.ms");
        return apiTimeoutMs < numberOr(DEFAULT_REQUEST_TIMEOUT_MS, "request.timeout.ms")
                ? Map.of("request.timeout.ms", Long.toString(apiTimeoutMs))
                : Map.of();
    }

    private SecurityProtocol protocol() {
        String name = setting("security.protocol");
        try {
            return SecurityProtocol.forName(name);
        } catch (IllegalArgumentException e) {
            throw ClientFailure.badUsage("security.protocol cannot be " + Printable.of(name)
                    + ": use PLAINTEXT, SSL, SASL_PLAINTEXT or SASL_SSL"
                    + file.originOf("security.protocol", settings)
                            .map(origin -> " in " + origin)
                            .orElse("") + ".");
        }
    }

    /** Checks all addresses in parallel, so that unresponsive ones cost one timeout at most. */
    private ConnectionDiagnosis firstUsable(List<BootstrapAddress> addresses, SecurityProtocol protocol) {
        var usable = new CompletableFuture<ConnectionDiagnosis>();
        var problems = new ArrayList<CompletableFuture<String>>();
        for (BootstrapAddress address : addresses) {
            var diagnosis = new ConnectionDiagnosis(address, timeoutMs);
            problems.add(CompletableFuture.supplyAsync(
                    () -> diagnosis.problem(protocol).orElseGet(() -> {
                        usable.complete(diagnosis);
                        return "";
                    }),
                    ClusterConnection::inBackground));
        }
        KafkaFutures.await(CompletableFuture.anyOf(
                usable, CompletableFuture.allOf(problems.toArray(CompletableFuture<?>[]::new))));
        if (!usable.isDone()) {
            throw new ClientFailure(Kind.UNREACHABLE, problems.get(0).join());
        }
        return usable.join();
    }

    private static void inBackground(Runnable task) {
        var thread = new Thread(task, "brooklet-probe");
        thread.setDaemon(true);
        thread.start();
    }

    private void awaitFirstResponse(ConnectionDiagnosis diagnosis, SecurityProtocol protocol) {
        Future<?> response = admin.describeCluster(new DescribeClusterOptions().timeoutMs(timeoutMs))
                .nodes();
        try {
            boolean usesTls = protocol == SecurityProtocol.SSL || protocol == SecurityProtocol.SASL_SSL;
            long tlsCheckDelayMs = Math.min(TLS_CHECK_DELAY_MS, timeoutMs / 2);
            if (usesTls && !KafkaFutures.completesWithin(response, tlsCheckDelayMs) && diagnosis.respondsWithoutTls()) {
                throw new ClientFailure(
                        Kind.UNREACHABLE,
                        "The broker at " + diagnosis.address()
                                + " does not use TLS: check the port, and security.protocol.");
            }
            KafkaFutures.await(response);
        } catch (TimeoutException e) {
            throw new ClientFailure(
                    Kind.UNREACHABLE,
                    "The broker at " + diagnosis.address()
                            + " took the connection but gave no answer within --timeout: check that it uses " + protocol
                            + " on that port, and that its advertised.listeners can be reached.");
        }
    }

    private Map<String, Object> with(Map<String, ?> defaults, Map<String, ?> fixed) {
        var all = new HashMap<String, Object>(defaults);
        all.putAll(settings);
        all.putAll(fixed);
        all.remove("group.id", "");
        return all;
    }

    private <T> T create(Supplier<T> client) {
        try {
            return client.get();
        } catch (KafkaException | IllegalArgumentException e) {
            Throwable cause = e;
            while (cause.getCause() instanceof KafkaException inner) {
                cause = inner;
            }
            String what = String.valueOf(cause.getMessage()).replaceAll("\\.$", "");
            String why = ClientFailure.reasonOf(cause);
            throw ClientFailure.badUsage("The client's settings cannot be used ("
                    + (what.contains(why) ? what : what + ": " + why) + "): correct "
                    + file.originOf(what + why, settings).orElse("the option or --command-config") + ".");
        }
    }
}
