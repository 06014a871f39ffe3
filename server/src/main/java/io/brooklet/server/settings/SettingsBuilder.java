package io.brooklet.server.settings;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Gathers settings from their sources, the weakest first, and checks what is left standing. */
public final class SettingsBuilder {
    private final Map<String, GivenSetting> given = new LinkedHashMap<>();
    private boolean forgivesSlips;

    /** Whether a name that is nearly a setting's gets a warning, and not a refusal. Compose files that work with Kafka have many. */
    public SettingsBuilder forgivingSlips(boolean forgives) {
        forgivesSlips = forgives;
        return this;
    }

    public SettingsBuilder add(Collection<GivenSetting> settings) {
        settings.forEach(setting -> given.put(setting.name(), setting));
        return this;
    }

    public SettingsBuilder set(String name, Object value) {
        return add(List.of(new GivenSetting(name, value.toString(), "the program")));
    }

    /** Throws {@link SettingException} for the first setting that cannot be used, and warns of those that do nothing. */
    public BrokerSettings build(Consumer<String> warnings) {
        var values = new HashMap<String, String>();
        var unknown = new ArrayList<GivenSetting>();
        for (GivenSetting each : given.values()) {
            Setting setting = BrokerSettings.named(each.name());
            if (setting == null) {
                unknown.add(each);
                continue;
            }
            String value = setting.type().normalize(each.value());
            if (value == null) {
                throw new SettingException(setting.refusalOf(each.value(), " (" + each.origin() + ")"));
            }

            values.put(each.name(), value);
        }
        SettingWarnings.ofBroker(values).forEach(warning -> warnings.accept(warning + "."));
        if (!unknown.isEmpty()) {
            new UnknownSettings().report(unknown, forgivesSlips, warnings);
        }
        var settings = new BrokerSettings(values);
        IdleSecurity.check(settings, given.values(), warnings);
        return checkTogether(settings, warnings);
    }

    private static BrokerSettings checkTogether(BrokerSettings settings, Consumer<String> warnings) {
        String conflict = new TopicSettings(Map.of(), settings).conflict();
        if (conflict != null) {
            throw new SettingException("In the broker's defaults for topics, " + conflict);
        }
        conflict = new GroupConfig(Map.of(), settings).conflict();
        if (conflict != null) {
            throw new SettingException(conflict);
        }
        if (settings.integer(BrokerSetting.GROUP_MIN_SESSION_TIMEOUT_MS)
                > settings.integer(BrokerSetting.GROUP_MAX_SESSION_TIMEOUT_MS)) {
            throw new SettingException(
                    "group.min.session.timeout.ms is above group.max.session.timeout.ms: lower the one or raise the other.");
        }
        if (settings.flag(BrokerSetting.EPHEMERAL) && settings.isGiven(BrokerSetting.LOG_DIRS)) {
            warnings.accept("log.dirs has no effect: the broker is ephemeral, and its data will be deleted at exit.");
        }
        if (settings.flag(BrokerSetting.REMOTE_ENABLE) || settings.isGiven(BrokerSetting.REMOTE_URL)) {
            RemoteSettings.check(settings, warnings);
        }
        if (settings.isCluster()) {
            Voters.of(settings);
        } else if (settings.isGiven(BrokerSetting.ELECTION_TIMEOUT_MS)) {
            warnings.accept(BrokerSetting.ELECTION_TIMEOUT_MS.key() + " has no effect: the broker is alone.");
        }
        int brokerId = settings.integer(BrokerSetting.BROKER_ID);
        if (brokerId >= 0 && brokerId != settings.nodeId()) {
            throw new SettingException("broker.id and node.id differ: set only one of them.");
        }
        return settings;
    }
}
