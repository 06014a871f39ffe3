package io.brooklet.server.settings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.server.settings.SettingValue.Resolved;
import io.brooklet.server.settings.SettingValue.Source;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Result;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A broker's settings at one moment: those that it was started with, under those that were changed since. */
public final class BrokerSettings {
    /** Every broker setting that Brooklet knows, by name. */
    static final NavigableMap<String, Setting> KNOWN = known();

    /** The settings that can change while the broker runs, besides the defaults for topics. */
    private static final Set<String> DYNAMIC = Set.of(
            "group.consumer.assignment.interval.ms",
            "group.streams.assignment.interval.ms",
            "group.share.assignment.interval.ms",
            BrokerSetting.NUM_RECOVERY_THREADS.key(),
            BrokerSetting.DEAD_LETTER_PREFIX.key(),
            BrokerSetting.DEAD_LETTER_AUTO_CREATE.key());

    private final Map<String, String> given;
    private final Map<String, String> forCluster;
    private final Map<String, String> forBroker;

    BrokerSettings(Map<String, String> given) {
        this(given, Map.of(), Map.of());
    }

    private BrokerSettings(Map<String, String> given, Map<String, String> forCluster, Map<String, String> forBroker) {
        this.given = Map.copyOf(given);
        this.forCluster = Map.copyOf(forCluster);
        this.forBroker = Map.copyOf(forBroker);
    }

    /** Whether a setting can be changed while the broker runs. As in Kafka, that leaves out the coarser units of time. */
    public static boolean isDynamic(String name) {
        return DYNAMIC.contains(name)
                || IdleTuning.named(name) != null
                || Arrays.stream(TopicSetting.values())
                        .anyMatch(topic -> !topic.brokerDefaults().isEmpty()
                                && topic.brokerDefaults()
                                        .get(0)
                                        .setting()
                                        .name()
                                        .equals(name));
    }

    /** The name may be that of a security setting for one listener. */
    public static @Nullable Setting named(String name) {
        if (!name.startsWith(ListenerSettings.PREFIX)) {
            return KNOWN.get(name);
        }
        Matcher parts = ListenerSettings.PREFIXED.matcher(name);
        return !parts.matches()
                ? null
                : Arrays.stream(SecuritySetting.values())
                        .map(SecuritySetting::setting)
                        .filter(each -> each.name().equals(parts.group(2)))
                        .findFirst()
                        .orElse(null);
    }

    /** Like {@link #named}, but with those that are ignored at the start and only kept when a client sets them. */
    public static @Nullable Setting namedByClient(String name) {
        Setting own = named(name);
        return own != null ? own : IdleTuning.named(name);
    }

    /** These settings with all that is now set for the broker with an id, or for every broker if the id is empty. */
    public BrokerSettings withChanges(String broker, Map<String, String> changed) {
        if (broker.isEmpty()) {
            return new BrokerSettings(given, changed, forBroker);
        }
        return broker.equals(Integer.toString(nodeId())) ? new BrokerSettings(given, forCluster, changed) : this;
    }

    /** Checks what a client wants to set for a broker or for all, and returns it in normal form. */
    public Result<Map<String, String>> validateChanges(String broker, Map<String, String> wanted) {
        for (String name : wanted.keySet()) {
            if (!isDynamic(name)) {
                return Result.failed(
                        ErrorCode.INVALID_REQUEST, Printable.of(name) + " cannot change while Brooklet runs.");
            }
        }
        // Kafka calls a bad value an invalid config on a topic, but an invalid request on a broker.
        return Setting.normalize(wanted, BrokerSettings::namedByClient)
                .flatMap(normal -> new TopicSettings(Map.of(), withChanges(broker, normal)).ifConsistent(normal))
                .flatMap(normal -> new GroupConfig(Map.of(), withChanges(broker, normal)).ifConsistent(normal))
                .fold(Result::ok, failure -> Result.failed(ErrorCode.INVALID_REQUEST, failure.message()));
    }

    private static NavigableMap<String, Setting> known() {
        var known = new TreeMap<String, Setting>();
        for (BrokerSetting each : BrokerSetting.values()) {
            known.put(each.key(), each.setting());
        }
        for (SecuritySetting each : SecuritySetting.values()) {
            known.put(each.key(), each.setting());
        }
        for (TopicSetting each : TopicSetting.values()) {
            for (BrokerDefault brokerDefault : each.brokerDefaults()) {
                known.put(brokerDefault.setting().name(), brokerDefault.setting());
            }
        }
        for (GroupSetting each : GroupSetting.values()) {
            for (Setting setting : Arrays.asList(
                    each.spec().brokerDefault(), each.spec().min(), each.spec().max())) {
                if (setting != null) {
                    known.put(setting.name(), setting);
                }
            }
        }
        return known;
    }

    public @Nullable String text(BrokerSetting setting) {
        String key = setting.key();
        return forBroker.getOrDefault(
                key,
                forCluster.getOrDefault(
                        key, given.getOrDefault(key, setting.setting().defaultValue())));
    }

    public int integer(BrokerSetting setting) {
        return Integer.parseInt(requireNonNull(text(setting)));
    }

    public long number(BrokerSetting setting) {
        return Long.parseLong(requireNonNull(text(setting)));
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

    /** The value that the broker was started with under this very name. */
    @Nullable
    String given(String name) {
        return given.get(name);
    }

    public int nodeId() {
        int brokerId = integer(BrokerSetting.BROKER_ID);
        return brokerId < 0 || isGiven(BrokerSetting.NODE_ID) ? integer(BrokerSetting.NODE_ID) : brokerId;
    }

    /** Whether the broker is one of several. {@link Voters} says which. */
    public boolean isCluster() {
        return isGiven(BrokerSetting.VOTERS) && list(BrokerSetting.VOTERS).size() > 1;
    }

    public List<Path> dataFolders() {
        BrokerSetting setting = isGiven(BrokerSetting.LOG_DIRS) ? BrokerSetting.LOG_DIRS : BrokerSetting.LOG_DIR;
        var folders = new ArrayList<Path>();
        try {
            for (String folder : list(setting)) {
                folders.add(Path.of(folder).toAbsolutePath().normalize());
            }
        } catch (InvalidPathException e) {
            throw new SettingException(setting.key() + " is not a path (" + e.getReason() + "): name a folder.");
        }
        if (folders.isEmpty() || Set.copyOf(folders).size() < folders.size()) {
            throw new SettingException(
                    setting.key() + " is empty or names a folder twice: name each data folder once.");
        }
        return folders;
    }

    /** The values that a broker setting has, the strongest first. A secret's are null. */
    List<SettingValue> candidates(Setting setting) {
        var candidates = new ArrayList<SettingValue>(2);
        addIfSet(setting, forBroker, Source.DYNAMIC_BROKER, candidates);
        addIfSet(setting, forCluster, Source.DYNAMIC_CLUSTER, candidates);
        addIfSet(setting, given, Source.STATIC_BROKER, candidates);
        if (setting.defaultValue() != null) {
            candidates.add(new SettingValue(setting.name(), setting.defaultValue(), Source.DEFAULT));
        }
        return candidates;
    }

    private static void addIfSet(
            Setting setting, Map<String, String> values, Source source, List<SettingValue> candidates) {
        String value = values.get(setting.name());
        if (value != null) {
            candidates.add(new SettingValue(setting.name(), setting.isSecret() ? null : value, source));
        }
    }

    /** Only what was set at run time for every broker. */
    public List<Resolved> describeCluster() {
        return new BrokerSettings(given, forCluster, Map.of())
                .describe().stream()
                        .filter(each -> each.source() == Source.DYNAMIC_CLUSTER)
                        .toList();
    }

    /** Every setting that Brooklet has, and whichever others a client has set. */
    public List<Resolved> describe() {
        var listed = new TreeMap<>(KNOWN);
        Stream.concat(forCluster.keySet().stream(), forBroker.keySet().stream())
                .forEach(name -> listed.computeIfAbsent(name, IdleTuning::named));
        var all = new ArrayList<Resolved>();
        for (Setting setting : listed.values()) {
            List<SettingValue> own = candidates(setting);
            SettingValue strongest =
                    own.isEmpty() ? new SettingValue(setting.name(), null, Source.DEFAULT) : own.get(0);
            List<SettingValue> synonyms = inEveryUnit(setting).stream()
                    .flatMap(each -> candidates(each).stream())
                    .toList();
            all.add(new Resolved(setting, strongest.value(), strongest.source(), synonyms));
        }
        return all;
    }

    /** A setting, with those that say the same in other units, the strongest first. */
    private static List<Setting> inEveryUnit(Setting setting) {
        for (TopicSetting topic : TopicSetting.values()) {
            List<Setting> family =
                    topic.brokerDefaults().stream().map(BrokerDefault::setting).toList();
            if (family.contains(setting)) {
                return family;
            }
        }
        return List.of(setting);
    }
}
