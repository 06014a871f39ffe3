package io.brooklet.server.settings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.server.settings.SettingValue.Resolved;
import io.brooklet.server.settings.SettingValue.Source;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The settings that a broker was started with. {@link SettingsBuilder} makes them. */
public final class BrokerSettings {
    /** Every broker setting that Brooklet knows, by name. */
    static final SortedMap<String, Setting> KNOWN = known();

    private final Map<String, String> given;

    BrokerSettings(Map<String, String> given) {
        this.given = Map.copyOf(given);
    }

    private static SortedMap<String, Setting> known() {
        var known = new TreeMap<String, Setting>();
        for (BrokerSetting each : BrokerSetting.values()) {
            known.put(each.key(), each.setting());
        }
        for (TopicSetting each : TopicSetting.values()) {
            for (BrokerDefault brokerDefault : each.brokerDefaults()) {
                known.put(brokerDefault.setting().name(), brokerDefault.setting());
            }
        }
        return known;
    }

    public @Nullable String text(BrokerSetting setting) {
        return given.getOrDefault(setting.key(), setting.setting().defaultValue());
    }

    public int integer(BrokerSetting setting) {
        return Integer.parseInt(requireNonNull(text(setting)));
    }

    public boolean flag(BrokerSetting setting) {
        return Boolean.parseBoolean(text(setting));
    }

    public List<String> list(BrokerSetting setting) {
        return ValueType.items(requireNonNullElse(text(setting), ""));
    }

    public boolean isGiven(BrokerSetting setting) {
        return given.containsKey(setting.key());
    }

    public int nodeId() {
        int brokerId = integer(BrokerSetting.BROKER_ID);
        return brokerId < 0 || isGiven(BrokerSetting.NODE_ID) ? integer(BrokerSetting.NODE_ID) : brokerId;
    }

    public Path dataFolder() {
        BrokerSetting setting = isGiven(BrokerSetting.LOG_DIRS) ? BrokerSetting.LOG_DIRS : BrokerSetting.LOG_DIR;
        List<String> folders = list(setting);
        if (folders.size() != 1) {
            throw new SettingException(setting.key() + " names " + folders.size() + " folders: name exactly one.");
        }
        try {
            return Path.of(folders.get(0)).toAbsolutePath().normalize();
        } catch (InvalidPathException e) {
            throw new SettingException(setting.key() + " is not a path (" + e.getReason() + "): name a folder.");
        }
    }

    /** The values that a broker setting has, the strongest first. */
    List<SettingValue> candidates(Setting setting) {
        var candidates = new ArrayList<SettingValue>(2);
        String value = given.get(setting.name());
        if (value != null) {
            candidates.add(new SettingValue(setting.name(), value, Source.STATIC_BROKER));
        }
        if (setting.defaultValue() != null) {
            candidates.add(new SettingValue(setting.name(), setting.defaultValue(), Source.DEFAULT));
        }
        return candidates;
    }

    public List<Resolved> describe() {
        var all = new ArrayList<Resolved>();
        for (Setting setting : KNOWN.values()) {
            List<SettingValue> candidates = candidates(setting);
            all.add(
                    candidates.isEmpty()
                            ? new Resolved(setting, null, Source.DEFAULT, candidates)
                            : new Resolved(
                                    setting,
                                    candidates.get(0).value(),
                                    candidates.get(0).source(),
                                    candidates));
        }
        return all;
    }
}
