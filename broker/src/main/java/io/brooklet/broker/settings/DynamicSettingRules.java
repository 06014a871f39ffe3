package io.brooklet.broker.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Printable;
import io.brooklet.wire.Result;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Kafka's rules for changing a running broker's settings. Only what changes is checked, so that a value which was stored under
 * other rules does not block later changes.
 *
 * @param broker an id, or empty for every broker
 * @param stored what clients have set for it so far
 */
record DynamicSettingRules(BrokerSettings before, String broker, Map<String, String> stored) {
    private static final Pattern THREAD_COUNT =
            Pattern.compile(".*\\.(threads|thread\\.pool\\.size|fetchers|threads\\.per\\.data\\.dir)");

    /** The settings that can change while the broker runs, besides the defaults for topics. */
    private static final Set<String> DYNAMIC = Set.of(
            "group.consumer.assignment.interval.ms",
            "group.streams.assignment.interval.ms",
            "group.share.assignment.interval.ms",
            "group.consumer.assignor.offload.enable",
            "group.streams.assignor.offload.enable",
            "group.share.assignor.offload.enable",
            BrokerSetting.LISTENERS.key(),
            BrokerSetting.LISTENER_SECURITY_PROTOCOL_MAP.key(),
            BrokerSetting.NUM_NETWORK_THREADS.key(),
            BrokerSetting.NUM_RECOVERY_THREADS.key(),
            BrokerSetting.CLEANER_THREADS.key(),
            BrokerSetting.CLEANER_BACKOFF_MS.key(),
            BrokerSetting.CLEANER_DEDUPE_BUFFER_SIZE.key(),
            BrokerSetting.CLEANER_IO_MAX_BYTES_PER_SECOND.key(),
            BrokerSetting.MAX_CONNECTIONS.key(),
            BrokerSetting.MAX_CONNECTIONS_PER_IP.key(),
            BrokerSetting.PRODUCER_ID_EXPIRATION_MS.key(),
            BrokerSetting.TRANSACTION_PARTITION_VERIFICATION_ENABLE.key(),
            BrokerSetting.DEAD_LETTER_PREFIX.key(),
            BrokerSetting.DEAD_LETTER_AUTO_CREATE.key());

    /** The settings of TLS and SASL that can be set without a listener's prefix, for the listeners that are opened later. */
    private static final Set<String> FOR_NEW_LISTENERS = Stream.of(
                    SecuritySetting.CLIENT_AUTH,
                    SecuritySetting.PROTOCOL,
                    SecuritySetting.ENABLED_PROTOCOLS,
                    SecuritySetting.CIPHER_SUITES,
                    SecuritySetting.ENDPOINT_IDENTIFICATION,
                    SecuritySetting.KEY_MANAGER_ALGORITHM,
                    SecuritySetting.TRUST_MANAGER_ALGORITHM,
                    SecuritySetting.MECHANISMS,
                    SecuritySetting.JAAS_CONFIG)
            .map(SecuritySetting::key)
            .collect(Collectors.toUnmodifiableSet());

    /** As in Kafka, this leaves out the coarser units of time. */
    static boolean isDynamic(String name) {
        return DYNAMIC.contains(name)
                || FOR_NEW_LISTENERS.contains(name)
                || (ListenerSettings.isStoreSetting(name) && BrokerSettings.KNOWN.containsKey(name))
                || UnusedSettings.isDynamic(name)
                || Arrays.stream(TopicSetting.values())
                        .flatMap(topic -> topic.brokerDefaults().stream().limit(1))
                        .anyMatch(finest -> finest.setting().name().equals(name));
    }

    /** Kafka calls a bad value an invalid config on a topic, but an invalid request on a broker. */
    Result<Map<String, String>> validate(Map<String, String> wanted) {
        for (Map.Entry<String, String> each : wanted.entrySet()) {
            String refusal = each.getValue().equals(stored.get(each.getKey()))
                    ? null
                    : refusalOf(each.getKey(), each.getValue());
            if (refusal != null) {
                return Result.failed(ErrorCode.INVALID_REQUEST, refusal);
            }
        }
        return Setting.normalize(wanted, stored, BrokerSettings::namedOrUndefined)
                .flatMap(this::ifConsistent)
                .fold(Result::ok, failure -> Result.failed(ErrorCode.INVALID_REQUEST, failure.message()));
    }

    private @Nullable String refusalOf(String name, String value) {
        if (name.equals(Cordon.KEY)) {
            return Cordon.refusalOf(broker, value, before);
        }
        boolean isOfOneListener = name.startsWith(ListenerSettings.PREFIX);
        if (broker.isEmpty() && (isOfOneListener || (isDynamic(name) && ListenerSettings.isOfListeners(name)))) {
            return Printable.of(name) + " cannot be set for every broker at once: name one broker's id.";
        }
        if (before.isStrict() && isForPlugIns(name)) {
            return null;
        }
        Setting setting = BrokerSettings.namedByClient(name);
        if (setting == null || !(isOfOneListener || isDynamic(name))) {
            return Printable.of(name) + " cannot change while Brooklet runs.";
        }
        if (ListenerSettings.isStoreSetting(name)) {
            return name + " can change only for one listener: begin its name with listener.name.<listener>.";
        }
        String refusal = isOfOneListener ? refusalForOneListener(name, setting, value) : null;
        return refusal != null ? refusal : refusalOfValue(setting, value);
    }

    private @Nullable String refusalForOneListener(String name, Setting setting, String value) {
        if (name.getBytes(UTF_8).length > Short.MAX_VALUE) {
            return Printable.of(name) + " is too long for a setting's name.";
        }
        if (BrokerSettings.named(name) == null && SecurityRules.restrictsClients(setting.name(), value)) {
            return "Brooklet cannot honour the security setting " + Printable.of(name) + ".";
        }
        if (setting.name().equals(SecuritySetting.UNSIGNED_TOKENS.key())) {
            return setting.name() + " can be set only when the broker is started.";
        }
        return DynamicListenerRules.refusalOfKeySource(name, value, before);
    }

    private @Nullable String refusalOfValue(Setting setting, String value) {
        String name = setting.name();
        if (setting.type().kind() == ValueType.Kind.LIST) {
            List<String> items = ValueType.everyItem(value);
            if (items.contains("") || Set.copyOf(items).size() < items.size()) {
                return name + " cannot be " + Printable.of(value) + ": remove the empty or repeated item.";
            }
        }
        if (name.equals(BrokerSetting.MAX_CONNECTIONS.key())
                && "0".equals(setting.type().normalize(value))) {
            return name + " cannot be 0, because no client could connect to raise it.";
        }
        String count = THREAD_COUNT.matcher(name).matches() ? setting.type().normalize(value) : null;
        if (count != null) {
            long present = Long.parseLong(
                    requireNonNull(before.candidates(setting).get(0).value()));
            if (Long.parseLong(count) < Math.max(1, present / 2) || Long.parseLong(count) > present * 2) {
                return name + " is " + present + ", and one change can at most halve or double it.";
            }
        }
        return null;
    }

    private static boolean isForPlugIns(String name) {
        return BrokerSettings.namedByClient(name) == null && name.getBytes(UTF_8).length <= Short.MAX_VALUE;
    }

    private Result<Map<String, String>> ifConsistent(Map<String, String> normal) {
        BrokerSettings after = before.withChanges(broker, normal);
        String conflict = conflictIn(after);
        if (conflict != null && !conflict.equals(conflictIn(before))) {
            return Result.failed(ErrorCode.INVALID_REQUEST, conflict);
        }
        return new TopicSettings(Map.of(), after)
                .ifConsistent(normal)
                .flatMap(new GroupConfig(Map.of(), after)::ifConsistent);
    }

    private static @Nullable String conflictIn(BrokerSettings settings) {
        if (settings.number(BrokerSetting.CLEANER_DEDUPE_BUFFER_SIZE)
                <= settings.number(BrokerSetting.CLEANER_THREADS) << 20) {
            return "log.cleaner.dedupe.buffer.size must be above 1 MiB for each of log.cleaner.threads.";
        }
        var defaults = new TopicSettings(Map.of(), settings);
        String conflict = defaults.conflictAsDefaults();
        return conflict != null ? conflict : new TieringSettingRules(defaults).conflictOfLimits();
    }
}
