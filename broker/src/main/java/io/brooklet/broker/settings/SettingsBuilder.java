package io.brooklet.broker.settings;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects settings from files, variables and flags, in rising order of precedence, and validates the result. */
public final class SettingsBuilder {
    /** Kafka's values, for the settings whose defaults here change what a client is told. */
    private static final Map<String, String> STRICT_DEFAULTS = Map.of(
            "brooklet.cap.replication.factor", "false",
            "brooklet.auto.create.ready", "false");

    private final Map<String, GivenSetting> given = new LinkedHashMap<>();
    private boolean toleratesTypos;

    /** Whether a name that is nearly a setting's gets a warning, and not a refusal. Files that work with Kafka have many. */
    public SettingsBuilder forgivingSlips(boolean forgives) {
        toleratesTypos = forgives;
        return this;
    }

    public SettingsBuilder add(Collection<GivenSetting> settings) {
        settings.forEach(setting -> given.put(setting.name(), setting));
        return this;
    }

    /** Adds those of the settings that have no value yet. */
    public SettingsBuilder addDefaults(Collection<GivenSetting> settings) {
        settings.forEach(setting -> given.putIfAbsent(setting.name(), setting));
        return this;
    }

    /** The setting's value so far, as it was written, or null if it is missing or empty. */
    public @Nullable String given(String name) {
        GivenSetting setting = given.get(name);
        return setting == null || setting.value().isBlank() ? null : setting.value();
    }

    public SettingsBuilder set(String name, Object value) {
        return add(List.of(new GivenSetting(name, value.toString(), "set in code")));
    }

    /** Throws {@link SettingException} for the first setting that cannot be used, and warns of those that do nothing. */
    public BrokerSettings build(Consumer<String> warnings) {
        var values = new HashMap<String, String>();
        var unknown = new ArrayList<GivenSetting>();
        var security = new ArrayList<GivenSetting>();
        for (GivenSetting each : given.values()) {
            Setting setting = BrokerSettings.named(each.name());
            if (setting == null) {
                unknown.add(each);
                keepIfKafkas(each, values);
                continue;
            }
            String value = setting.type().normalize(each.value());
            if (value == null) {
                throw new SettingException(setting.refusalOf(each.value(), " (" + each.origin() + ")"));
            }
            values.put(each.name(), value);
            if (isOfTlsOrSasl(each.name())) {
                security.add(each);
            }
        }
        unifyIds(values);
        if (Boolean.parseBoolean(values.get(BrokerSetting.STRICT.key()))) {
            STRICT_DEFAULTS.forEach(values::putIfAbsent);
        }
        SettingWarnings.ofBroker(values).forEach(warning -> warnings.accept(warning + "."));
        values.computeIfAbsent(
                BrokerSetting.PROTOCOL_VERSION.key(), name -> values.get(BrokerSetting.KAFKA_VERSION.key()));
        var settings = new BrokerSettings(values);
        if (!unknown.isEmpty()) {
            new UnknownSettings(settings, toleratesTypos).report(unknown, warnings);
        }
        checkSecurity(settings, security, warnings);
        return checkTogether(settings, warnings);
    }

    /** DescribeConfigs shows it, though it has no effect. */
    private static void keepIfKafkas(GivenSetting given, Map<String, String> values) {
        Setting unused = UnusedSettings.named(given.name());
        String value = unused == null ? null : unused.type().normalize(given.value());
        if (value != null) {
            values.put(given.name(), value);
        }
    }

    private static boolean isOfTlsOrSasl(String name) {
        return name.startsWith(ListenerSettings.PREFIX)
                || name.startsWith("ssl.")
                || name.contains("sasl.")
                || name.equals(SecuritySetting.MAX_REAUTH_MS.key());
    }

    /** Gives {@code node.id} and {@code broker.id} the one value that either has. */
    private static void unifyIds(Map<String, String> values) {
        values.remove(BrokerSetting.BROKER_ID.key(), "-1");
        String brokerId = values.get(BrokerSetting.BROKER_ID.key());
        String id = values.getOrDefault(BrokerSetting.NODE_ID.key(), brokerId);
        if (brokerId != null && !brokerId.equals(id)) {
            throw new SettingException("broker.id and node.id differ: set only one of them.");
        }
        if (id != null) {
            values.put(BrokerSetting.NODE_ID.key(), id);
            values.put(BrokerSetting.BROKER_ID.key(), id);
        }
    }

    private static void checkSecurity(
            BrokerSettings settings, List<GivenSetting> ofTlsOrSasl, Consumer<String> warnings) {
        if (!ofTlsOrSasl.isEmpty()) {
            List<Listener> listeners = Listener.opened(settings);
            UnusedSecuritySettings.check(settings, listeners, ofTlsOrSasl, warnings);
            for (Listener listener : listeners) {
                if (listener.protocol().hasSasl()) {
                    SaslRules.check(listener, settings, warnings);
                }
            }
        }
        for (BrokerSetting setting : List.of(BrokerSetting.SUPER_USERS, BrokerSetting.ALLOW_IF_NO_ACL)) {
            if (settings.isGiven(setting) && !settings.hasAcls()) {
                warnings.accept(setting.key()
                        + " has no effect: without authorizer.class.name, every client may do everything.");
            }
        }
    }

    private static BrokerSettings checkTogether(BrokerSettings settings, Consumer<String> warnings) {
        var defaults = new TopicSettings(Map.of(), settings);
        String conflict = defaults.conflict();
        conflict = conflict != null ? conflict : defaults.conflictAsDefaults();
        if (conflict != null) {
            throw new SettingException("In the broker's defaults for topics, " + conflict);
        }
        conflict = new GroupConfig(Map.of(), settings).conflict();
        if (conflict != null) {
            throw new SettingException(conflict);
        }
        requireOrder(settings, BrokerSetting.GROUP_MIN_SESSION_TIMEOUT_MS, BrokerSetting.GROUP_MAX_SESSION_TIMEOUT_MS);
        requireOrder(settings, BrokerSetting.SHARE_MAX_SIZE, BrokerSetting.SHARE_MAX_SESSIONS);
        long idleMs = settings.number(BrokerSetting.CONNECTIONS_MAX_IDLE_MS);
        if (idleMs >= 0 && idleMs <= new ListenerSettings(settings, "", "").number(SecuritySetting.FAILURE_DELAY_MS)) {
            throw new SettingException("connections.max.idle.ms must be above " + SecuritySetting.FAILURE_DELAY_MS.key()
                    + ": raise the one or lower the other.");
        }
        if (settings.list(BrokerSetting.PROCESS_ROLES).equals(List.of("controller"))) {
            throw new SettingException(
                    "Every node of Brooklet's is a broker: remove this controller, and list the brokers in controller.quorum.voters.");
        }
        if (settings.flag(BrokerSetting.EPHEMERAL) && settings.isGiven(BrokerSetting.LOG_DIRS)) {
            warnings.accept("log.dirs has no effect: the broker is ephemeral, and its data will be deleted at exit.");
        }
        if (settings.flag(BrokerSetting.REMOTE_ENABLE) || settings.isGiven(BrokerSetting.REMOTE_URL)) {
            RemoteSettings.check(settings, warnings);
        }
        checkSeed(settings, warnings);
        checkChaos(settings, warnings);
        new SimulationSettings(settings).check();
        if (settings.isCluster()) {
            QuorumVoters.of(settings);
        } else if (settings.isGiven(BrokerSetting.ELECTION_TIMEOUT_MS)) {
            warnings.accept(BrokerSetting.ELECTION_TIMEOUT_MS.key() + " has no effect: the broker is alone.");
        }
        return settings;
    }

    private static void checkSeed(BrokerSettings settings, Consumer<String> warnings) {
        if (settings.hasSeed() && settings.isCluster()) {
            throw new SettingException("A seed needs a single broker, which --brokers can make appear as several.");
        }
        if (settings.flag(BrokerSetting.SEED_SHIFT_TIMES) && !settings.hasSeed()) {
            warnings.accept(BrokerSetting.SEED_SHIFT_TIMES.key() + " has no effect: there is no seed.");
        }
    }

    private static void checkChaos(BrokerSettings settings, Consumer<String> warnings) {
        if (settings.hasChaos() && settings.isCluster()) {
            throw new SettingException("Chaos needs a single broker, which --brokers can make appear as several.");
        }
        for (BrokerSetting detail : List.of(BrokerSetting.CHAOS_KINDS, BrokerSetting.CHAOS_INTENSITY)) {
            if (settings.isGiven(detail) && !settings.hasChaos()) {
                warnings.accept(detail.key() + " has no effect until chaos is started: set brooklet.chaos.seed.");
            }
        }
    }

    private static void requireOrder(BrokerSettings settings, BrokerSetting lower, BrokerSetting higher) {
        if (settings.number(lower) > settings.number(higher)) {
            throw new SettingException(
                    lower.key() + " is above " + higher.key() + ": lower the one or raise the other.");
        }
    }
}
