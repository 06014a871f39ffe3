package io.brooklet.broker.settings;

import static java.util.Objects.requireNonNull;

import io.brooklet.wire.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the values that are allowed, but change nothing or make very many tiny segments. */
public final class SettingWarnings {
    /** Below these, a busy partition rolls thousands of times a day. */
    private static final Map<TopicSetting, Long> TINY_BELOW = Map.of(
            TopicSetting.SEGMENT_BYTES,
            4L << 20,
            TopicSetting.SEGMENT_MS,
            60_000L,
            TopicSetting.MAX_COMPACTION_LAG_MS,
            60_000L,
            TopicSetting.SEGMENT_INDEX_BYTES,
            12L << 10);

    private SettingWarnings() {}

    /** Sentences, without their full stops, about a topic's own settings in normal form. */
    public static List<String> ofTopic(Map<String, String> values, BrokerSettings broker) {
        Set<TopicSetting> effective = replicationSettings(broker.brokerCount() > 1, broker.isCluster());
        var warnings = new ArrayList<String>();
        values.forEach((name, value) -> {
            TopicSetting topic = requireNonNull(TopicSetting.named(name));
            if (!effective.contains(topic)) {
                check(topic.setting(), value, topic, value, warnings);
            }
        });
        return warnings;
    }

    /** The same about a broker's settings. */
    public static List<String> ofBroker(Map<String, String> values) {
        return ofBroker(
                values,
                replicationSettings(
                        !values.getOrDefault(BrokerSetting.BROKERS.key(), "1").equals("1"),
                        ValueType.items(values.getOrDefault(BrokerSetting.VOTERS.key(), ""))
                                        .size()
                                > 1));
    }

    /** Those that take effect only with several brokers. */
    private static Set<TopicSetting> replicationSettings(boolean simulatesBrokers, boolean isCluster) {
        if (simulatesBrokers) {
            return Set.of(TopicSetting.MIN_INSYNC_REPLICAS, TopicSetting.UNCLEAN_LEADER_ELECTION);
        }
        return isCluster ? Set.of(TopicSetting.MIN_INSYNC_REPLICAS) : Set.of();
    }

    private static List<String> ofBroker(Map<String, String> values, Set<TopicSetting> effective) {
        var warnings = new ArrayList<String>();
        for (TopicSetting topic : TopicSetting.values()) {
            for (BrokerDefault each : topic.brokerDefaults()) {
                String value = values.get(each.setting().name());
                if (value != null && !effective.contains(topic)) {
                    check(each.setting(), value, topic, each.forTopic(value), warnings);
                }
            }
        }
        String protocolVersion = values.get(BrokerSetting.PROTOCOL_VERSION.key());
        if (protocolVersion != null) {
            checkEffect(BrokerSetting.PROTOCOL_VERSION.setting(), protocolVersion, warnings);
        }
        for (GroupSetting each : GroupSetting.values()) {
            Setting brokerDefault = each.spec().brokerDefault();
            if (brokerDefault != null && values.containsKey(brokerDefault.name())) {
                checkEffect(brokerDefault, values.get(brokerDefault.name()), warnings);
            }
        }
        return warnings;
    }

    /** The same about what clients have set on a broker. */
    public static List<String> ofRunningBroker(Map<String, String> values, BrokerSettings broker) {
        var warnings =
                new ArrayList<>(ofBroker(values, replicationSettings(broker.brokerCount() > 1, broker.isCluster())));
        values.forEach((name, value) -> {
            if (BrokerSettings.named(name) == null) {
                checkEffect(BrokerSettings.namedOrUndefined(name), value, warnings);
            } else if (ListenerSettings.isOfListeners(name)
                    && !ListenerSettings.isOfStore(name)
                    && !name.equals(BrokerSetting.LISTENERS.key())) {
                warnings.add(Printable.of(name) + " applies to a listener only when it is next opened");
            }
        });
        return warnings;
    }

    /** The same about a group's own settings. */
    public static List<String> ofGroup(Map<String, String> values) {
        var warnings = new ArrayList<String>();
        values.forEach((name, value) -> checkEffect(requireNonNull(GroupSetting.named(name)), value, warnings));
        return warnings;
    }

    private static void checkEffect(Setting setting, String value, List<String> warnings) {
        if (setting.noEffectReason() != null && !value.equals(setting.defaultValue())) {
            warnings.add(setting.name().replaceAll("\\p{Cntrl}", "?") + " has no effect: " + setting.noEffectReason());
        }
    }

    private static void check(
            Setting setting, String value, TopicSetting topic, String topicValue, List<String> warnings) {
        checkEffect(setting, value, warnings);
        Long tinyBelow = TINY_BELOW.get(topic);
        if (tinyBelow != null && Long.parseLong(topicValue) < tinyBelow) {
            warnings.add(
                    setting.name() + "=" + value
                            + " can make very many tiny segments, which cost files, syncs and start-up time: raise it outside tests");
        }
    }
}
