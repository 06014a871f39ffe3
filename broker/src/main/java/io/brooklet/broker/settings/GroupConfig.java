package io.brooklet.broker.settings;

import static java.util.Objects.requireNonNull;

import io.brooklet.broker.settings.GroupSetting.Spec;
import io.brooklet.broker.settings.SettingValue.Resolved;
import io.brooklet.broker.settings.SettingValue.Source;
import io.brooklet.coordinator.consumer.ConsumerSettings;
import io.brooklet.coordinator.membership.GroupTimingSettings;
import io.brooklet.coordinator.sharepartition.SharePartitionSettings;
import io.brooklet.coordinator.streams.StreamsSettings;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings in force for one group: its own, over the broker's defaults, and within the broker's bounds. */
public record GroupConfig(Map<String, String> own, BrokerSettings broker) {
    private static final String BY_DURATION = "by_duration:";
    private static final int KAFKA_HEARTBEAT_INTERVAL_MS = 5_000;

    /** Checks what a client wants to set on a group, and returns it in normal form. */
    public static Result<Map<String, String>> validate(Map<String, String> wanted, BrokerSettings broker) {
        for (String name : wanted.keySet()) {
            if (GroupSetting.named(name) == null) {
                return Result.failed(Setting.unknown(
                        "group",
                        name,
                        Arrays.stream(GroupSetting.values())
                                .map(each -> each.spec().setting().name())
                                .toList()));
            }
        }
        return Setting.normalize(wanted, Map.of(), GroupSetting::named)
                .flatMap(normal -> new GroupConfig(normal, broker).ifConsistent(normal));
    }

    <T> Result<T> ifConsistent(T value) {
        String conflict = conflict();
        return conflict == null ? Result.ok(value) : Result.failed(ErrorCode.INVALID_CONFIG, conflict);
    }

    /** See {@link SharePartitionSettings#startAgeMs}. It is negative if the text is no value of {@code share.auto.offset.reset}. */
    static long startAgeMs(String text) {
        if (!text.startsWith(BY_DURATION)) {
            return text.equals("earliest") ? Long.MAX_VALUE : text.equals("latest") ? 0 : -1;
        }
        try {
            return Duration.parse(text.substring(BY_DURATION.length())).toMillis();
        } catch (DateTimeParseException | ArithmeticException notADuration) {
            return -1;
        }
    }

    /**
     * The error for values that are valid alone but not together, or null. Only a value that was set can be out of
     * bounds.
     */
    @Nullable
    String conflict() {
        for (GroupSetting each : GroupSetting.values()) {
            Spec spec = each.spec();
            SettingValue given = candidates(spec).get(0);
            if (bound(spec.min(), Long.MIN_VALUE) > bound(spec.max(), Long.MAX_VALUE)) {
                return requireNonNull(spec.min()).name() + " is above "
                        + requireNonNull(spec.max()).name() + ": lower the one or raise the other.";
            }
            if (given.source() != Source.DEFAULT && !text(each).equals(given.value())) {
                Setting passed = requireNonNull(
                        Long.parseLong(requireNonNull(given.value())) < number(each) ? spec.min() : spec.max());
                return given.name() + " cannot be " + given.value() + ", because the broker's " + passed.name() + " is "
                        + text(each) + ".";
            }
        }
        for (GroupTimingSettings timing : List.of(consumerTiming(), streamsTiming(), shareTiming())) {
            if (timing.heartbeatIntervalMs() >= timing.sessionTimeoutMs()) {
                return "A heartbeat interval of " + timing.heartbeatIntervalMs()
                        + " ms needs a session timeout that is longer, not " + timing.sessionTimeoutMs() + ".";
            }
        }
        return null;
    }

    public List<Resolved> describe() {
        var described = new ArrayList<Resolved>();
        for (GroupSetting each : GroupSetting.values()) {
            List<SettingValue> candidates = candidates(each.spec());
            if (each.spec().listed() || candidates.get(0).source() != Source.DEFAULT) {
                described.add(new Resolved(
                        each.spec().setting(), text(each), candidates.get(0).source(), candidates));
            }
        }
        return described;
    }

    public ConsumerSettings consumer() {
        String policy = requireNonNull(broker.text(BrokerSetting.CONSUMER_MIGRATION_POLICY));
        boolean both = policy.equals("bidirectional");
        return new ConsumerSettings(
                consumerTiming(),
                broker.list(BrokerSetting.CONSUMER_ASSIGNORS),
                both || policy.equals("upgrade"),
                both || policy.equals("downgrade"));
    }

    public StreamsSettings streams() {
        return new StreamsSettings(
                streamsTiming(),
                integer(GroupSetting.STREAMS_INITIAL_REBALANCE_DELAY_MS),
                integer(GroupSetting.STREAMS_NUM_STANDBY_REPLICAS),
                ValueType.items(text(GroupSetting.STREAMS_RACK_AWARE_TAGS)),
                integer(GroupSetting.STREAMS_TASK_OFFSET_INTERVAL_MS),
                number(GroupSetting.STREAMS_ACCEPTABLE_RECOVERY_LAG));
    }

    public GroupTimingSettings shareTiming() {
        return timing(
                GroupSetting.SHARE_HEARTBEAT_INTERVAL_MS,
                GroupSetting.SHARE_SESSION_TIMEOUT_MS,
                GroupSetting.SHARE_ASSIGNMENT_INTERVAL_MS,
                BrokerSetting.SHARE_MAX_SIZE);
    }

    public SharePartitionSettings shareCoordinator() {
        return new SharePartitionSettings(
                integer(GroupSetting.SHARE_RECORD_LOCK_DURATION_MS),
                integer(GroupSetting.SHARE_DELIVERY_COUNT_LIMIT),
                integer(GroupSetting.SHARE_PARTITION_MAX_RECORD_LOCKS),
                text(GroupSetting.SHARE_ISOLATION_LEVEL).equals("read_committed"),
                startAgeMs(text(GroupSetting.SHARE_AUTO_OFFSET_RESET)),
                Boolean.parseBoolean(text(GroupSetting.SHARE_RENEW_ENABLE)),
                !text(GroupSetting.DEAD_LETTER_TOPIC).isEmpty()
                        && broker.features().levelOf(Feature.SHARE) > 1);
    }

    /** A value that the broker's bounds have moved away from since it was set counts as the nearer bound. */
    public String text(GroupSetting setting) {
        Spec spec = setting.spec();
        String value = requireNonNull(candidates(spec).get(0).value());
        if (spec.min() == null && spec.max() == null) {
            return value;
        }
        return Long.toString(Math.max(
                bound(spec.min(), Long.MIN_VALUE), Math.min(Long.parseLong(value), bound(spec.max(), Long.MAX_VALUE))));
    }

    private GroupTimingSettings consumerTiming() {
        return timing(
                GroupSetting.CONSUMER_HEARTBEAT_INTERVAL_MS,
                GroupSetting.CONSUMER_SESSION_TIMEOUT_MS,
                GroupSetting.CONSUMER_ASSIGNMENT_INTERVAL_MS,
                BrokerSetting.CONSUMER_MAX_SIZE);
    }

    private GroupTimingSettings streamsTiming() {
        return timing(
                GroupSetting.STREAMS_HEARTBEAT_INTERVAL_MS,
                GroupSetting.STREAMS_SESSION_TIMEOUT_MS,
                GroupSetting.STREAMS_ASSIGNMENT_INTERVAL_MS,
                BrokerSetting.STREAMS_MAX_SIZE);
    }

    /** A heartbeat interval that nobody has set grows with the group, up to Kafka's default. */
    private GroupTimingSettings timing(
            GroupSetting heartbeat, GroupSetting session, GroupSetting assignment, BrokerSetting maxSize) {
        int intervalMs = integer(heartbeat);
        int sessionMs = integer(session);
        long maxIntervalMs = candidates(heartbeat.spec()).get(0).source() != Source.DEFAULT
                ? intervalMs
                : Math.min(
                        Math.min(KAFKA_HEARTBEAT_INTERVAL_MS, sessionMs / 3),
                        bound(heartbeat.spec().max(), Long.MAX_VALUE));
        return new GroupTimingSettings(
                intervalMs, (int) maxIntervalMs, sessionMs, integer(assignment), broker.integer(maxSize));
    }

    private int integer(GroupSetting setting) {
        return Integer.parseInt(text(setting));
    }

    private long number(GroupSetting setting) {
        return Long.parseLong(text(setting));
    }

    private long bound(@Nullable Setting bound, long ifNone) {
        return bound == null
                ? ifNone
                : Long.parseLong(requireNonNull(broker.candidates(bound).get(0).value()));
    }

    /** In order of precedence, and never empty. */
    private List<SettingValue> candidates(Spec spec) {
        var candidates = new ArrayList<SettingValue>();
        String name = spec.setting().name();
        if (own.containsKey(name)) {
            candidates.add(new SettingValue(name, own.get(name), Source.GROUP));
        }
        Setting brokerDefault = spec.brokerDefault();
        String defaultName = name.equals("streams.assignor.name") ? "group.streams.assignors" : name;
        candidates.addAll(
                brokerDefault != null
                        ? broker.candidates(brokerDefault)
                        : List.of(new SettingValue(defaultName, spec.setting().defaultValue(), Source.DEFAULT)));
        return candidates;
    }
}
