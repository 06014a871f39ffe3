package io.brooklet.broker.settings;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.coordinator.metadata.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The settings of the brokers that {@code brooklet.brokers} asks for. Its methods throw {@link SettingException} if those
 * make no sense.
 */
public record SimulationSettings(BrokerSettings settings) {
    /** For a topic that no client gave a replication factor. */
    public static final int DEFAULT_REPLICATION_FACTOR = 3;

    private static final String MAX_LAG = "replica.lag.time.max.ms";
    private static final String OFFSETS_FACTOR = "offsets.topic.replication.factor";
    private static final String TRANSACTIONS_FACTOR = "transaction.state.log.replication.factor";
    private static final String SHARE_FACTOR = "share.coordinator.state.topic.replication.factor";
    private static final String SELECTOR = "replica.selector.class";
    private static final String RACK_AWARE = "org.apache.kafka.common.replica.RackAwareReplicaSelector";

    /** Kafka's settings that have a meaning only with several simulated brokers. */
    private static final Set<String> OF_SIMULATION = Set.of(MAX_LAG, SELECTOR);

    private static final Set<String> FACTORS = Set.of(OFFSETS_FACTOR, TRANSACTIONS_FACTOR, SHARE_FACTOR);

    /** One broker's identity. */
    public record Broker(int id, @Nullable String rack, List<Listener> listeners) {}

    /** The first has {@code node.id} and the given listeners, and the others the ids that follow. */
    public List<Broker> brokers(List<Listener> ofFirst) {
        List<String> racks = settings.list(BrokerSetting.BROKERS_RACKS);
        if (!racks.isEmpty() && racks.size() != settings.brokerCount()) {
            throw new SettingException(BrokerSetting.BROKERS_RACKS.key() + " must have one rack for each of the "
                    + settings.brokerCount() + " brokers.");
        }
        var brokers = new ArrayList<Broker>();
        for (int index = 0; index < settings.brokerCount(); index++) {
            var listeners = new ArrayList<Listener>();
            for (Listener first : ofFirst) {
                listeners.add(index == 0 ? first : listenerOf(index, first, ofFirst));
            }
            brokers.add(new Broker(
                    settings.nodeId() + index,
                    racks.isEmpty() ? settings.text(BrokerSetting.BROKER_RACK) : racks.get(index),
                    listeners));
        }
        return brokers;
    }

    /** Whether it is one of Kafka's settings that a single broker ignores, and this one does not. */
    boolean uses(String name) {
        boolean isSimulated = settings.brokerCount() > 1;
        return FACTORS.contains(name)
                ? isSimulated || settings.isCluster()
                : isSimulated && OF_SIMULATION.contains(name);
    }

    public long maxLagMs() {
        return positive(MAX_LAG, 30_000);
    }

    public boolean selectsByRack() {
        String given = requireNonNullElse(settings.given(SELECTOR), "");
        if (!given.isEmpty() && !given.equals(RACK_AWARE)) {
            throw new SettingException(SELECTOR + " can only be " + RACK_AWARE + ".");
        }
        return !given.isEmpty();
    }

    /** An internal topic's replication factor, which is at most the number of brokers. A cluster lowers it itself. */
    public int replicationFactorOf(String topic) {
        String name = switch (topic) {
            case Topic.CONSUMER_OFFSETS -> OFFSETS_FACTOR;
            case Topic.TRANSACTION_STATE -> TRANSACTIONS_FACTOR;
            default -> SHARE_FACTOR;
        };
        int most = settings.isCluster() ? QuorumVoters.MAX_NODES : settings.brokerCount();
        return most == 1 ? 1 : (int) Math.min(positive(name, DEFAULT_REPLICATION_FACTOR), most);
    }

    void check() {
        if (settings.nodeId() > Integer.MAX_VALUE - settings.brokerCount() + 1) {
            throw new SettingException(
                    "The other brokers take the ids after node.id, and there are too few: lower it.");
        }
        if (settings.brokerCount() > 1 && settings.isCluster()) {
            throw new SettingException(
                    "brooklet.brokers simulates a cluster, and controller.quorum.voters makes a real one: remove one of them.");
        }
        for (BrokerSetting each :
                List.of(BrokerSetting.BROKERS_LISTENERS, BrokerSetting.BROKERS_ADVERTISED_LISTENERS)) {
            if (settings.brokerCount() == 1 && !settings.list(each).isEmpty()) {
                throw new SettingException(each.key() + " is for the brokers after the first: set brooklet.brokers.");
            }
        }
    }

    private long positive(String name, int absent) {
        String given = requireNonNullElse(settings.given(name), Integer.toString(absent));
        if (!given.matches("[1-9][0-9]{0,17}")) {
            throw new SettingException(name + " must be a whole number, and at least 1.");
        }
        return Long.parseLong(given);
    }

    private Listener listenerOf(int index, Listener first, List<Listener> all) {
        Endpoint bound = requireNonNullElse(
                listed(BrokerSetting.BROKERS_LISTENERS, first, index, all),
                first.bound().withPort(0));
        Endpoint advertised = listed(BrokerSetting.BROKERS_ADVERTISED_LISTENERS, first, index, all);
        return new Listener(
                first.name(),
                first.protocol(),
                bound,
                requireNonNullElse(advertised, first.advertised().withPort(bound.port())));
    }

    /** A listener's name is in the list once for each broker after the first, or not at all. */
    private @Nullable Endpoint listed(BrokerSetting setting, Listener listener, int index, List<Listener> all) {
        var endpoints = new ArrayList<Endpoint>();
        for (String item : settings.list(setting)) {
            Map.Entry<String, Endpoint> parsed = Listener.parse(item, setting);
            if (all.stream().noneMatch(each -> each.name().equals(parsed.getKey()))) {
                throw new SettingException(setting.key() + " names " + parsed.getKey()
                        + ", but listeners does not: add it there, or remove it.");
            }
            if (parsed.getKey().equals(listener.name())) {
                endpoints.add(parsed.getValue());
            }
        }
        if (!endpoints.isEmpty() && endpoints.size() != settings.brokerCount() - 1) {
            throw new SettingException(setting.key() + " must name " + listener.name() + " once for each of the "
                    + (settings.brokerCount() - 1) + " brokers after the first.");
        }
        return endpoints.isEmpty() ? null : endpoints.get(index - 1);
    }
}
