package io.brooklet.testkit;

import static java.util.Objects.requireNonNull;

import io.brooklet.broker.node.BrokerEnvironment;
import io.brooklet.broker.node.BrokerSpec;
import io.brooklet.broker.node.StartupException;
import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.Listener;
import io.brooklet.broker.settings.QuorumVoters;
import io.brooklet.broker.settings.SecurityProtocol;
import io.brooklet.broker.settings.SettingException;
import io.brooklet.broker.settings.SettingsBuilder;
import io.brooklet.harness.seed.SeedSettings;
import io.brooklet.server.BrookletServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Configures and starts a {@link Brooklet}. It ignores environment variables, and can be reused. */
public final class BrookletBuilder {
    private static final Logger LOG = LoggerFactory.getLogger(Brooklet.class);
    private static final int MAX_PORT = 65_535;
    private static final int NO_PORT = -1;

    private final Map<String, String> settings = new LinkedHashMap<>();
    private final Map<String, BrokerSpec.TopicSpec> topics = new LinkedHashMap<>();
    private final Map<String, String> passwords = new LinkedHashMap<>();
    private OptionalInt port = OptionalInt.empty();
    private boolean tls;

    BrookletBuilder() {}

    public BrookletBuilder topic(String name, int partitions) {
        return topic(name, partitions, Map.of());
    }

    /** Creates the topic at the start and after each reset. If the data folder already has it, it is unchanged. */
    public BrookletBuilder topic(String name, int partitions, Map<String, ?> settings) {
        topics.put(name, topicSpec(name, partitions, settings));
        return this;
    }

    /** Loads the topics, records, schemas and more that this directory defines, at the start and at each reset. */
    public BrookletBuilder seed(Path folder) {
        return seed(folder.toString());
    }

    /** The same for a path, or for {@code classpath:NAME}. */
    public BrookletBuilder seed(String location) {
        if (location.isBlank()) {
            throw new IllegalArgumentException("A seed needs the path of a directory.");
        }
        return setting(BrokerSetting.SEED.key(), location);
    }

    /** Has the broker refuse what Kafka refuses, and answer as Kafka does, where by default it is more lenient or quicker. */
    public BrookletBuilder strict() {
        return setting(BrokerSetting.STRICT.key(), true);
    }

    /**
     * Has the broker do, at requests that the seed chooses, what a healthy Kafka cluster does now and then: lose a reply,
     * move a leader, rebalance a group, and so on. A correct application passes its tests all the same.
     */
    public BrookletBuilder chaos(long seed) {
        return setting(BrokerSetting.CHAOS_SEED.key(), seed);
    }

    /** Sets one of the broker's settings, under Kafka's name for it. */
    public BrookletBuilder setting(String name, Object value) {
        settings.put(requireNonNull(name, "name"), textOf(name, value));
        return this;
    }

    /** Has the one process appear as so many brokers, which {@link Brooklet#brokers()} controls. Its topics get up to three replicas. */
    public BrookletBuilder brokers(int count) {
        return setting(BrokerSetting.BROKERS.key(), count);
    }

    /** Listens on this port. Without it the port is any free one, unless the setting {@code listeners} has one. */
    public BrookletBuilder port(int number) {
        if (number < 0 || number > MAX_PORT) {
            throw new IllegalArgumentException("The port must be from 0 to " + MAX_PORT + ", not " + number + ".");
        }
        port = OptionalInt.of(number);
        return this;
    }

    /** Keeps the data in this folder, which is created if need be, recovered if it has data, and left at the close. */
    public BrookletBuilder dataDir(Path folder) {
        if (folder.toString().contains(",")) {
            throw new IllegalArgumentException(
                    "A data directory cannot have a comma in its path, as " + folder + " does.");
        }
        return setting(BrokerSetting.LOG_DIRS.key(), folder.toString());
    }

    /** Removes a group member as soon as its connections close, instead of after its session timeout. */
    public BrookletBuilder dropDisconnectedMembers() {
        return setting(BrokerSetting.DROP_DISCONNECTED_MEMBERS.key(), true);
    }

    /** Enables TLS, with a new certificate for {@code localhost} that {@link Brooklet#clientProperties()} trusts. */
    public BrookletBuilder tls() {
        tls = true;
        return this;
    }

    /**
     * Enables SASL, and adds a user for PLAIN, SCRAM-SHA-256 and SCRAM-SHA-512 that survives resets. {@link
     * Brooklet#clientProperties()} logs in as the first user.
     */
    public BrookletBuilder sasl(String user, String password) {
        if (!user.matches("[^,:\\s]+") || !password.matches("[^,\\s]+")) {
            throw new IllegalArgumentException(
                    "A user's name and password must not be empty or have a comma or a space, nor the name a colon.");
        }
        passwords.put(user, password);
        return this;
    }

    /**
     * Returns once the broker serves.
     *
     * @throws IllegalArgumentException if a setting is misspelt or has a value that it cannot have, or the seed is not valid
     * @throws IllegalStateException if the port, the data folder or a topic cannot be had
     */
    public Brooklet start() {
        try {
            Credentials credentials = credentials();
            BrokerSpec spec = spec(credentials, Map.of(), port.isPresent() ? port.getAsInt() : NO_PORT);
            return new Brooklet(
                    BrookletServer.start(spec, BrokerEnvironment.real(spec.settings())),
                    new ClientAccess(credentials, spec));
        } catch (SettingException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        } catch (StartupException e) {
            throw Exceptions.of(e);
        }
    }

    /**
     * Starts a cluster whose nodes have the ids 1, 2 and so on, and returns once they are all in sync. It needs {@code
     * io.brooklet:brooklet-cluster} on the class path. A port is that of node 1, and the others follow it. A data folder gets
     * one for each node.
     *
     * @throws IllegalArgumentException as {@link #start} does, or unless there are 2 to 7 nodes
     * @throws IllegalStateException as {@link #start} does, or if the extension is missing
     */
    public BrookletCluster startCluster(int nodes) {
        if (nodes < 2 || nodes > QuorumVoters.MAX_VOTERS) {
            throw new IllegalArgumentException(
                    "A cluster has 2 to " + QuorumVoters.MAX_VOTERS + " nodes, not " + nodes + ".");
        }
        for (BrokerSetting own : List.of(
                BrokerSetting.NODE_ID,
                BrokerSetting.BROKER_ID,
                BrokerSetting.VOTERS,
                BrokerSetting.LISTENERS,
                BrokerSetting.ADVERTISED_LISTENERS,
                BrokerSetting.LOG_DIR,
                BrokerSetting.HTTP_PORT,
                BrokerSetting.REGISTRY_PORT,
                BrokerSetting.DROP_DISCONNECTED_MEMBERS)) {
            boolean anyFreePort = own == BrokerSetting.HTTP_PORT && "0".equals(settings.get(own.key()));
            if (settings.containsKey(own.key()) && !anyFreePort) {
                throw new IllegalArgumentException(
                        "The nodes of a cluster cannot share " + own.key() + ": leave it out.");
            }
        }
        try {
            Credentials credentials = credentials();
            String voters = VoterPorts.choose(nodes);
            BrookletBuilder fixed = copy();
            IntFunction<BrokerSpec> specs = id -> fixed.nodeSpec(credentials, voters, id, id <= nodes);
            return new BrookletCluster(nodes, specs, new ClientAccess(credentials, specs.apply(1)));
        } catch (SettingException | StartupException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    static BrokerSpec.TopicSpec topicSpec(String name, int partitions, Map<String, ?> settings) {
        if (partitions < 1) {
            throw new IllegalArgumentException(
                    "Topic '" + name + "' needs at least one partition, not " + partitions + ".");
        }
        var texts = new HashMap<String, String>();
        for (Map.Entry<String, ?> setting : settings.entrySet()) {
            texts.put(setting.getKey(), textOf(setting.getKey(), setting.getValue()));
        }
        return new BrokerSpec.TopicSpec(requireNonNull(name, "name"), partitions, texts);
    }

    private static String textOf(String name, @Nullable Object value) {
        if (value == null) {
            throw new IllegalArgumentException("The setting " + name + " has no value.");
        }
        return value instanceof Collection<?> items
                ? items.stream().map(String::valueOf).collect(Collectors.joining(","))
                : value.toString();
    }

    private Credentials credentials() {
        return new Credentials(tls ? SelfSignedCertificate.create() : null, new LinkedHashMap<>(passwords));
    }

    private BrokerSpec nodeSpec(Credentials credentials, String voters, int id, boolean isVoter) {
        var own = new HashMap<>(
                Map.of(BrokerSetting.NODE_ID.key(), Integer.toString(id), BrokerSetting.VOTERS.key(), voters));
        if (!isVoter) {
            own.put(BrokerSetting.PROCESS_ROLES.key(), "broker");
        }
        String folder = settings.get(BrokerSetting.LOG_DIRS.key());
        if (folder != null) {
            own.put(BrokerSetting.LOG_DIRS.key(), Path.of(folder, "node-" + id).toString());
        }
        return spec(credentials, own, port.orElse(0) == 0 ? 0 : port.getAsInt() + id - 1);
    }

    /** What a node that is added later needs, whatever happens to this builder meanwhile. */
    private BrookletBuilder copy() {
        var copy = new BrookletBuilder();
        copy.settings.putAll(settings);
        copy.topics.putAll(topics);
        copy.port = port;
        return copy;
    }

    /** {@code own} has the settings in which the nodes of a cluster differ. */
    private BrokerSpec spec(Credentials credentials, Map<String, String> own, int chosenPort) {
        boolean keepsData =
                settings.containsKey(BrokerSetting.LOG_DIRS.key()) || settings.containsKey(BrokerSetting.LOG_DIR.key());
        var builder = new SettingsBuilder()
                .set(BrokerSetting.EPHEMERAL.key(), !keepsData)
                .set(BrokerSetting.HTTP_PORT.key(), "off");
        credentials.forBroker().forEach(builder::set);
        settings.forEach(builder::set);
        own.forEach(builder::set);
        String seed = builder.given(BrokerSetting.SEED.key());
        if (seed != null) {
            SeedSettings.addTo(builder, seed);
        }
        BrokerSettings built = builder.build(LOG::warn);
        var listeners = new ArrayList<>(Listener.allOf(built));
        if (credentials.protocol() != SecurityProtocol.PLAINTEXT
                && credentials.protocol() != listeners.get(0).protocol()) {
            throw new IllegalArgumentException(
                    "With this tls() and sasl(), the first of listeners must be " + credentials.protocol() + ".");
        }
        if (built.isCluster() && own.isEmpty()) {
            throw new IllegalArgumentException(
                    "To have several nodes, leave controller.quorum.voters out, and call startCluster.");
        }
        boolean portIsChosen = chosenPort != NO_PORT || !built.isGiven(BrokerSetting.LISTENERS);
        if (portIsChosen) {
            listeners.set(0, listeners.get(0).onPort(Math.max(0, chosenPort)));
        }
        boolean isAddedLater = own.containsKey(BrokerSetting.PROCESS_ROLES.key());
        return new BrokerSpec(
                built,
                listeners,
                portIsChosen,
                isAddedLater ? List.of() : List.copyOf(topics.values()),
                /* embedded= */ true);
    }
}
