package io.brooklet.broker.settings;

import static java.util.Objects.requireNonNullElse;

import io.brooklet.wire.Printable;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the broker listens, and the address that clients which come in there are told to use. Port 0 is any free one. */
public record Listener(String name, SecurityProtocol protocol, Endpoint bound, Endpoint advertised) {
    private static final Pattern FORM = Pattern.compile("([\\w-]+)://(?:\\[([^\\]]+)]|([\\w.%-]*)):(\\d{1,5})");
    static final int MAX_PORT = 65_535;

    /** The listeners for clients that the settings ask for. Throws {@link SettingException} if they make no sense. */
    public static List<Listener> allOf(BrokerSettings settings) {
        var listeners = new ArrayList<Listener>();
        for (Listener each : forClients(settings)) {
            Endpoint advertised = each.isAdvertised(settings) ? reachable(each.name, each.advertised) : each.advertised;
            listeners.add(new Listener(each.name, each.protocol, each.bound, advertised));
        }
        return listeners;
    }

    /**
     * Whether Metadata lists the broker to this listener's clients. In Kafka, it does not if {@code advertised.listeners} names only
     * others. Unless Brooklet is strict, that holds only for a listener that was added at run time.
     */
    public boolean isAdvertised(BrokerSettings settings) {
        Map<String, Endpoint> listed = ofClients(settings, BrokerSetting.ADVERTISED_LISTENERS);
        return listed.isEmpty()
                || listed.containsKey(name)
                || (!settings.isStrict()
                        && parse(settings.asStarted(), BrokerSetting.LISTENERS).containsKey(name));
    }

    /** No name is resolved: only these are known to be out of other machines' reach. */
    boolean isOnLoopback() {
        return bound.host().matches("localhost|127(\\.(25[0-5]|2[0-4]\\d|1?\\d?\\d)){3}|::1|(0{1,4}:){7}0{0,3}1");
    }

    static Map<String, Endpoint> ofClients(BrokerSettings settings, BrokerSetting setting) {
        Map<String, Endpoint> endpoints = parse(settings, setting);
        for (String name : settings.list(BrokerSetting.CONTROLLER_LISTENER_NAMES)) {
            endpoints.remove(name.toUpperCase(Locale.ROOT));
        }
        return endpoints;
    }

    /**
     * The clients' listeners, and the controller listener of a cluster. No name is looked up, so an advertised host may
     * be empty.
     */
    public static List<Listener> opened(BrokerSettings settings) {
        var listeners = new ArrayList<>(forClients(settings));
        if (settings.isCluster()) {
            listeners.add(QuorumVoters.of(settings).listener());
        }
        return listeners;
    }

    private static List<Listener> forClients(BrokerSettings settings) {
        Map<String, Endpoint> bound = ofClients(settings, BrokerSetting.LISTENERS);
        Map<String, Endpoint> advertised = ofClients(settings, BrokerSetting.ADVERTISED_LISTENERS);
        if (bound.isEmpty()) {
            throw new SettingException("listeners has none for clients: add one such as PLAINTEXT://localhost:9092.");
        }
        for (String name : advertised.keySet()) {
            if (!bound.containsKey(name)) {
                throw new SettingException(
                        "advertised.listeners names " + name + ", but listeners does not: add it there, or remove it.");
            }
        }
        var listeners = new ArrayList<Listener>();
        bound.forEach((name, endpoint) -> {
            for (Listener other : listeners) {
                if (endpoint.port() != 0 && other.bound.equals(endpoint)) {
                    throw new SettingException("The listeners " + other.name + " and " + name + " are both on "
                            + endpoint + ": give each its own port.");
                }
            }
            // Some clients resolve localhost to an address that the machine cannot reach. Nobody misreads a literal.
            Endpoint implied = settings.isGiven(BrokerSetting.LISTENERS)
                            || !endpoint.host().equals("localhost")
                    ? endpoint
                    : new Endpoint("127.0.0.1", endpoint.port());
            listeners.add(new Listener(
                    name, protocolOf(name, name, settings), endpoint, advertised.getOrDefault(name, implied)));
        });
        return listeners;
    }

    /**
     * The one for the other nodes of a cluster. Unless {@code listeners} has it, it is bound to the node's address as a voter,
     * or on another node to a free port of its first listener's host. As in Kafka, it is plaintext by default only if the map of protocols is left alone.
     */
    static Listener forNodes(BrokerSettings settings, @Nullable Endpoint voter) {
        List<String> names = settings.list(BrokerSetting.CONTROLLER_LISTENER_NAMES);
        String name = names.isEmpty() ? "CONTROLLER" : names.get(0).toUpperCase(Locale.ROOT);
        boolean isNamedForProtocol = Stream.of(SecurityProtocol.values())
                .anyMatch(each -> each.name().equals(name));
        boolean mustBeMapped = !names.isEmpty() && settings.isGiven(BrokerSetting.LISTENER_SECURITY_PROTOCOL_MAP);
        Endpoint listed = parse(settings, BrokerSetting.LISTENERS).get(name);
        if (listed != null && names.isEmpty()) {
            throw new SettingException("listeners has CONTROLLER: set controller.listener.names=CONTROLLER.");
        }
        SecurityProtocol protocol = protocolOf(name, isNamedForProtocol || mustBeMapped ? name : "PLAINTEXT", settings);
        if (voter != null) {
            return new Listener(name, protocol, requireNonNullElse(listed, voter), voter);
        }
        Listener first = forClients(settings.asStarted()).get(0);
        Endpoint bound = requireNonNullElse(listed, first.bound.withPort(0));
        Endpoint implied = listed != null && !Set.of("", "0.0.0.0", "::").contains(listed.host())
                ? listed
                : first.advertised.withPort(bound.port());
        return new Listener(
                name,
                protocol,
                bound,
                reachable(
                        name,
                        parse(settings, BrokerSetting.ADVERTISED_LISTENERS).getOrDefault(name, implied)));
    }

    /** This listener on another port. The advertised port follows unless it was chosen to differ. */
    public Listener onPort(int port) {
        boolean follows = advertised.port() == bound.port() || advertised.port() == 0;
        return new Listener(name, protocol, bound.withPort(port), follows ? advertised.withPort(port) : advertised);
    }

    static Map<String, Endpoint> parse(BrokerSettings settings, BrokerSetting setting) {
        var endpoints = new LinkedHashMap<String, Endpoint>();
        for (String item : settings.list(setting)) {
            Map.Entry<String, Endpoint> parsed = parse(item, setting);
            String name = parsed.getKey();
            if (endpoints.put(name, parsed.getValue()) != null) {
                throw new SettingException(
                        setting.key() + " names " + name + " twice: give each listener its own name.");
            }
        }

        return endpoints;
    }

    /** The name and the address in one item of the setting. */
    static Map.Entry<String, Endpoint> parse(String item, BrokerSetting setting) {
        Matcher parts = FORM.matcher(item);
        if (!parts.matches() || Integer.parseInt(parts.group(4)) > MAX_PORT) {
            throw new SettingException(setting.key() + " cannot hold " + Printable.of(item)
                    + ": write NAME://host:port, as in PLAINTEXT://localhost:9092.");
        }
        String name = parts.group(1).toUpperCase(Locale.ROOT);
        var endpoint =
                new Endpoint(requireNonNullElse(parts.group(2), parts.group(3)), Integer.parseInt(parts.group(4)));
        return Map.entry(name, endpoint);
    }

    private static SecurityProtocol protocolOf(String name, String unlessMapped, BrokerSettings settings) {
        String protocol = unlessMapped;
        for (String item : settings.list(BrokerSetting.LISTENER_SECURITY_PROTOCOL_MAP)) {
            String mapping = item.toUpperCase(Locale.ROOT).replace(" ", "");
            protocol = mapping.startsWith(name + ":") ? mapping.substring(name.length() + 1) : protocol;
        }
        for (SecurityProtocol known : SecurityProtocol.values()) {
            if (known.name().equals(protocol)) {
                return known;
            }
        }
        throw new SettingException("The listener " + name + " has no known protocol: add " + name
                + ":PLAINTEXT to listener.security.protocol.map, or the same with SSL, SASL_PLAINTEXT or SASL_SSL.");
    }

    private static Endpoint reachable(String name, Endpoint advertised) {
        if (advertised.host().equals("0.0.0.0") || advertised.host().equals("::")) {
            throw new SettingException("Clients cannot connect to " + advertised + ": give " + name
                    + " a real host in advertised.listeners.");
        }
        try {
            return advertised.host().isEmpty()
                    ? new Endpoint(InetAddress.getLocalHost().getCanonicalHostName(), advertised.port())
                    : advertised;
        } catch (UnknownHostException e) {
            throw new SettingException(
                    "This machine's name does not resolve: give " + name + " a host in advertised.listeners.");
        }
    }
}
