package io.brooklet.broker.settings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.brooklet.broker.settings.SettingValue.Resolved;
import io.brooklet.broker.settings.SettingValue.Source;
import io.brooklet.wire.Result;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable view of a broker's settings: the static ones that it was started with, overridden by the dynamic ones.
 */
public final class BrokerSettings {
    /** Every broker setting that Brooklet knows, by name. */
    static final NavigableMap<String, Setting> KNOWN = known();

    private final Map<String, String> given;
    private final Map<String, String> forCluster;
    private final Map<String, String> forBroker;
    private final FeatureLevels features;
    private final Set<String> cordoned;

    /** Null unless these are the settings of a simulated broker. */
    private final @Nullable String firstBrokerId;

    BrokerSettings(Map<String, String> given) {
        this(given, Map.of(), Map.of(), new FeatureLevels(releaseOf(given), Map.of()), Set.of(), null);
    }

    private BrokerSettings(
            Map<String, String> given,
            Map<String, String> forCluster,
            Map<String, String> forBroker,
            FeatureLevels features,
            Set<String> cordoned,
            @Nullable String firstBrokerId) {
        this.cordoned = cordoned;
        this.features = features;
        this.firstBrokerId = firstBrokerId;
        this.given = Map.copyOf(given);
        this.forCluster = Map.copyOf(forCluster);
        this.forBroker = Map.copyOf(forBroker);
    }

    private static KafkaRelease releaseOf(Map<String, String> given) {
        String name = given.get(BrokerSetting.KAFKA_VERSION.key());
        return name != null
                ? KafkaRelease.named(name)
                : KafkaRelease.newest(!Boolean.parseBoolean(given.get(BrokerSetting.STRICT.key())));
    }

    /** Whether DescribeConfigs says that a setting can change. As in Kafka, it never says so of a listener's own. */
    public static boolean isDynamic(String name) {
        return DynamicSettingRules.isDynamic(name);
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

    /** Like {@link #named}, but with Kafka's settings that Brooklet does not act on. */
    public static @Nullable Setting namedByClient(String name) {
        Setting own = named(name);
        if (own != null || !name.startsWith(ListenerSettings.PREFIX)) {
            return own != null ? own : UnusedSettings.named(name);
        }
        String unprefixed = ScopedName.of(name).setting();
        Setting shared = KNOWN.get(unprefixed);
        return shared != null
                ? shared.withoutEffect("it cannot be set for one listener or mechanism")
                : UnusedSettings.named(unprefixed);
    }

    static Setting namedOrUndefined(String name) {
        return requireNonNullElse(namedByClient(name), Setting.undefined(name));
    }

    /** A copy with new dynamic settings for the broker with this id, or for every broker if the id is empty. */
    public BrokerSettings withChanges(String broker, Map<String, String> changed) {
        if (broker.equals(FeatureLevels.STORED_NAME)) {
            return new BrokerSettings(
                    given, forCluster, forBroker, new FeatureLevels(release(), changed), cordoned, firstBrokerId);
        }
        if (broker.isEmpty()) {
            return new BrokerSettings(given, changed, forBroker, features, cordoned, firstBrokerId);
        }
        var closed = new HashSet<>(cordoned);
        closed.remove(broker);
        if (Cordon.WHOLE_NODE.equals(changed.get(Cordon.KEY))) {
            closed.add(broker);
        }
        Map<String, String> own = broker.equals(Integer.toString(nodeId())) ? changed : forBroker;
        return new BrokerSettings(given, forCluster, own, features, closed, firstBrokerId);
    }

    /** Whether new partitions are kept off the broker with this id, which need not be this one. */
    public boolean isCordoned(String broker) {
        return cordoned.contains(broker);
    }

    /** A copy with the identity of one of the simulated brokers. */
    public BrokerSettings asBroker(int id, @Nullable String rack) {
        var own = new HashMap<>(given);
        own.put(BrokerSetting.NODE_ID.key(), Integer.toString(id));
        own.put(BrokerSetting.BROKER_ID.key(), Integer.toString(id));
        own.compute(BrokerSetting.BROKER_RACK.key(), (name, shared) -> rack);
        if (id != nodeId()) {
            own.remove(BrokerSetting.LISTENERS.key());
            own.remove(BrokerSetting.ADVERTISED_LISTENERS.key());
        }
        return new BrokerSettings(own, forCluster, forBroker, features, cordoned, Integer.toString(nodeId()));
    }

    /** The id under which a broker's dynamic settings are stored. Simulated brokers have one store, so they share the first's. */
    public String storedNameOf(String broker) {
        return firstBrokerId == null || broker.isEmpty() ? broker : firstBrokerId;
    }

    /** Checks what a client wants to set for a broker or for all, and returns it in normal form. */
    public Result<Map<String, String>> validateChanges(String broker, Map<String, String> wanted) {
        return new DynamicSettingRules(this, broker, broker.isEmpty() ? forCluster : forBroker).validate(wanted);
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

    public boolean hasAcls() {
        return !requireNonNull(text(BrokerSetting.AUTHORIZER)).isEmpty();
    }

    /** The value that the broker was started with under this very name, which may be one that it does not act on. */
    public @Nullable String given(String name) {
        return given.get(name);
    }

    /** Like {@link #given}, but a value that was set for this broker at run time comes first. */
    @Nullable
    String ofListener(String name) {
        return forBroker.getOrDefault(name, given.get(name));
    }

    /** The names of those that have been set for this broker at run time. */
    public Set<String> dynamicNames() {
        return forBroker.keySet();
    }

    Set<String> givenNames() {
        return given.keySet();
    }

    /** A copy without what has been set at run time. */
    BrokerSettings asStarted() {
        return new BrokerSettings(given, Map.of(), Map.of(), features, cordoned, firstBrokerId);
    }

    /** A copy in which the listeners' key stores and trust stores are those of the other settings. */
    public BrokerSettings withStoresOf(BrokerSettings other) {
        var mixed = new HashMap<>(forBroker);
        mixed.keySet().removeIf(ListenerSettings::isOfStore);
        other.forBroker.forEach((name, value) -> {
            if (ListenerSettings.isOfStore(name)) {
                mixed.put(name, value);
            }
        });
        return new BrokerSettings(given, forCluster, mixed, features, cordoned, firstBrokerId);
    }

    public int nodeId() {
        return integer(BrokerSetting.NODE_ID);
    }

    /** How many brokers this one appears as. */
    public int brokerCount() {
        return integer(BrokerSetting.BROKERS);
    }

    public boolean isStrict() {
        return flag(BrokerSetting.STRICT);
    }

    public KafkaRelease release() {
        return features.release();
    }

    public FeatureLevels features() {
        return features;
    }

    /** Whether this is the name of {@code min.insync.replicas}, and Kafka would keep that set for the whole cluster. */
    public boolean isPinnedToCluster(String name) {
        return name.equals(TopicSetting.MIN_INSYNC_REPLICAS.key())
                && features.levelOf(Feature.ELIGIBLE_LEADER_REPLICAS) > 0;
    }

    public boolean hasSeed() {
        return !given.getOrDefault(BrokerSetting.SEED.key(), "").isEmpty();
    }

    public boolean hasChaos() {
        return text(BrokerSetting.CHAOS_SEED) != null;
    }

    /** Whether the broker is one of several. {@link QuorumVoters} says which. */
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
            throw new SettingException(setting.key() + " is not a path (" + e.getReason() + "): name a directory.");
        }
        if (folders.isEmpty() || Set.copyOf(folders).size() < folders.size()) {
            throw new SettingException(
                    setting.key() + " is empty or names a directory twice: name each data directory once.");
        }
        return folders;
    }

    /** The values that a broker setting has, in order of precedence. A sensitive setting's values are null. */
    List<SettingValue> candidates(Setting setting) {
        var candidates = new ArrayList<SettingValue>(2);
        addIfSet(setting, forBroker, Source.DYNAMIC_BROKER, candidates);
        addIfSet(setting, forCluster, Source.DYNAMIC_CLUSTER, candidates);
        if (isPinnedToCluster(setting.name()) && !forCluster.containsKey(setting.name())) {
            candidates.add(new SettingValue(
                    setting.name(),
                    given.getOrDefault(setting.name(), setting.defaultValue()),
                    Source.DYNAMIC_CLUSTER));
        }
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
        return new BrokerSettings(given, forCluster, Map.of(), features, cordoned, firstBrokerId)
                .describe().stream()
                        .filter(each -> each.source() == Source.DYNAMIC_CLUSTER)
                        .map(each -> new Resolved(
                                each.setting(),
                                each.value(),
                                each.source(),
                                each.candidates().subList(0, 1)))
                        .toList();
    }

    /** Every setting of Brooklet's and of Kafka's, and those that were given for one listener. */
    public List<Resolved> describe() {
        var listed = new TreeMap<>(KNOWN);
        UnusedSettings.listed().forEach(setting -> listed.put(setting.name(), setting));
        Stream.of(given, forCluster, forBroker)
                .flatMap(values -> values.keySet().stream())
                .forEach(name -> listed.computeIfAbsent(name, BrokerSettings::namedOrUndefined));
        var all = new ArrayList<Resolved>();
        listed.forEach((name, setting) -> all.add(resolve(name, setting)));
        return all;
    }

    /** The same, but where no setting names an address, {@code listeners} shows the port that an option or the embedding program chose. */
    public List<Resolved> describeServedOn(int port) {
        String listener = "PLAINTEXT://localhost:" + port;
        if (isGiven(BrokerSetting.LISTENERS)
                || isGiven(BrokerSetting.ADVERTISED_LISTENERS)
                || listener.equals(text(BrokerSetting.LISTENERS))) {
            return describe();
        }
        var served = new TreeMap<>(given);
        served.put(BrokerSetting.LISTENERS.key(), listener);
        return new BrokerSettings(served, forCluster, forBroker, features, cordoned, firstBrokerId).describe();
    }

    /**
     * As in Kafka, the synonyms begin with the setting's own value of highest precedence, so a setting with no value
     * has none.
     */
    private Resolved resolve(String name, Setting setting) {
        Setting named = name.equals(setting.name())
                ? setting
                : new Setting(name, setting.type(), null, setting.purpose(), setting.noEffectReason());
        List<SettingValue> synonyms = (named.equals(setting) ? inEveryUnit(setting) : List.of(named, setting))
                .stream()
                        .flatMap(each -> candidates(each).stream())
                        .dropWhile(each -> !each.name().equals(name))
                        .toList();
        return synonyms.isEmpty()
                ? new Resolved(named, null, Source.DEFAULT, synonyms)
                : new Resolved(named, synonyms.get(0).value(), synonyms.get(0).source(), synonyms);
    }

    /** A setting and its synonyms in other units, in order of precedence. */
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
