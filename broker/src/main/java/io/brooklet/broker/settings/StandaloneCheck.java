package io.brooklet.broker.settings;

import io.brooklet.wire.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a broker which forms no cluster was meant to be alone. Several that were meant for one Kafka cluster would each
 * serve different data. No host is resolved or called.
 *
 * @param namesZooKeeper whether the settings are those of a Kafka that finds the other brokers through ZooKeeper
 */
public record StandaloneCheck(BrokerSettings settings, boolean namesZooKeeper) {
    public static final String ZOOKEEPER = "zookeeper.connect";

    private static final String BOOTSTRAP_SERVERS = "controller.quorum.bootstrap.servers";
    private static final String VOTERS = BrokerSetting.VOTERS.key();
    private static final Pattern VOTER = Pattern.compile("(\\d{1,9})@.*");
    private static final Pattern SERVER = Pattern.compile("\\[?(.*?)]?:(\\d{1,5})");
    private static final Set<String> ANY_OWN_HOST = Set.of("", "0.0.0.0", "::", "localhost", "127.0.0.1", "::1");

    /** Throws {@link SettingException} if the settings say that the broker is one of several. */
    public void check() {
        List<String> voters = settings.list(BrokerSetting.VOTERS);
        List<String> servers = bootstrapServers();
        if (settings.list(BrokerSetting.PROCESS_ROLES).equals(List.of("broker"))
                && !(voters.isEmpty() && servers.isEmpty())) {
            throw refusal(
                    "process.roles=broker makes this node join a separate controller",
                    "remove process.roles and " + (voters.isEmpty() ? BOOTSTRAP_SERVERS : VOTERS));
        }
        if (!voters.isEmpty()) {
            Matcher voter = VOTER.matcher(voters.get(0));
            if (voter.matches()
                    && settings.isGiven(BrokerSetting.NODE_ID)
                    && Integer.parseInt(voter.group(1)) != settings.nodeId()) {
                throw refusal(
                        "This is node " + settings.nodeId() + ", and " + VOTERS + " names only node " + voter.group(1),
                        "remove " + VOTERS);
            }
        } else if (servers.size() > 1 || (servers.size() == 1 && isAnotherNode(servers.get(0)))) {
            throw refusal(
                    BOOTSTRAP_SERVERS + " names another node (" + Printable.of(String.join(",", servers)) + ")",
                    "remove " + BOOTSTRAP_SERVERS);
        }
        String replicated = namesZooKeeper ? replicationFactorAboveOne() : null;
        if (replicated != null) {
            throw refusal(
                    ZOOKEEPER + " with " + replicated
                            + " makes this broker one of several, and Brooklet uses no ZooKeeper",
                    "remove " + ZOOKEEPER);
        }
    }

    /** Whether the settings could also be those of one broker among several, so that the user must be told. */
    public boolean isInDoubt() {
        return namesZooKeeper
                || !bootstrapServers().isEmpty()
                || settings.isGiven(BrokerSetting.VOTERS)
                || settings.isGiven(BrokerSetting.PROCESS_ROLES)
                || settings.isGiven(BrokerSetting.NODE_ID);
    }

    private List<String> bootstrapServers() {
        String given = settings.given(BOOTSTRAP_SERVERS);
        return given == null ? List.of() : ValueType.items(given);
    }

    /** A Kafka that is alone can have no consumer group, or create no topic, with these above 1. */
    private @Nullable String replicationFactorAboveOne() {
        for (String name :
                List.of("offsets.topic.replication.factor", BrokerSetting.DEFAULT_REPLICATION_FACTOR.key())) {
            String factor = settings.given(name);
            if (factor != null && Integer.parseInt(factor) > 1) {
                return name + "=" + factor;
            }
        }
        return null;
    }

    /**
     * A node can have several names, so one that is none of its own proves nothing. It is another node's if the port is not
     * that of the controller listener, or if the name differs from one of this node's only in its numbers.
     */
    private boolean isAnotherNode(String server) {
        Matcher parts = SERVER.matcher(server);
        if (!parts.matches()) {
            return false;
        }
        var hosts = new ArrayList<String>();
        var controllerPorts = new ArrayList<Integer>();
        List<String> controllers = settings.list(BrokerSetting.CONTROLLER_LISTENER_NAMES);
        for (BrokerSetting setting : List.of(BrokerSetting.LISTENERS, BrokerSetting.ADVERTISED_LISTENERS)) {
            Listener.parse(settings, setting).forEach((name, endpoint) -> {
                hosts.add(shortName(endpoint.host()));
                if (controllers.stream().anyMatch(name::equalsIgnoreCase)) {
                    controllerPorts.add(endpoint.port());
                }
            });
        }
        if (!controllerPorts.isEmpty() && !controllerPorts.contains(Integer.parseInt(parts.group(2)))) {
            return true;
        }
        hosts.removeAll(ANY_OWN_HOST);
        String host = shortName(parts.group(1));
        return !ANY_OWN_HOST.contains(host)
                && !hosts.contains(host)
                && hosts.stream().anyMatch(own -> withoutNumbers(own).equals(withoutNumbers(host)));
    }

    /** A name without its domain, or an address as it is. */
    private static String shortName(String host) {
        return host.toLowerCase(Locale.ROOT).replaceFirst("^([a-z][^.:]*)\\..*", "$1");
    }

    private static String withoutNumbers(String host) {
        return host.replaceAll("\\d+", "#");
    }

    private static SettingException refusal(String cause, String toRunAlone) {
        return new SettingException(cause + ": for a cluster, give each broker a node.id and list them all in " + VOTERS
                + " as id@host:port, with no separate controller (a node with process.roles=broker joins two or more such voters);"
                + " for one broker, " + toRunAlone + ".");
    }
}
