package io.brooklet.broker.settings;

import static io.brooklet.broker.settings.ValueType.FLAG;
import static io.brooklet.broker.settings.ValueType.intBetween;
import static io.brooklet.broker.settings.ValueType.intFrom;
import static io.brooklet.broker.settings.ValueType.longFrom;
import static io.brooklet.broker.settings.ValueType.oneOf;

import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Kafka's settings for one group. Where the broker has a default for one, it is named {@code group.} and the setting's
 * name, and may come with a {@code min} and a {@code max} that every group must keep within.
 */
@SuppressWarnings("ImmutableEnumChecker") // Settings are immutable, though not annotated so.
public enum GroupSetting {
    CONSUMER_HEARTBEAT_INTERVAL_MS(Common.heartbeat("consumer")),
    CONSUMER_SESSION_TIMEOUT_MS(Common.session("consumer")),
    CONSUMER_ASSIGNMENT_INTERVAL_MS(Common.assignmentInterval("consumer")),
    CONSUMER_OFFLOAD(Common.offload("consumer")),
    STREAMS_HEARTBEAT_INTERVAL_MS(Common.heartbeat("streams")),
    STREAMS_SESSION_TIMEOUT_MS(Common.session("streams")),
    STREAMS_ASSIGNMENT_INTERVAL_MS(Common.assignmentInterval("streams")),
    STREAMS_OFFLOAD(Common.offload("streams")),
    STREAMS_ASSIGNOR_NAME(
            Spec.own(Setting.of("streams.assignor.name", oneOf("sticky"), "sticky", "How tasks are assigned."))),
    STREAMS_INITIAL_REBALANCE_DELAY_MS(Spec.inherited(Setting.of(
            "streams.initial.rebalance.delay.ms", intFrom(0), 0, "How long an empty group waits for more members."))),
    STREAMS_NUM_STANDBY_REPLICAS(Spec.inherited(Setting.of(
                    "streams.num.standby.replicas", intFrom(0), 0, "How many standbys each stateful task has."))
            .atMost(2)),
    STREAMS_RACK_AWARE_TAGS(Spec.inherited(Setting.of(
            "streams.rack.aware.assignment.tags",
            new ValueType.Checked(
                    ValueType.Kind.LIST,
                    list -> Set.copyOf(ValueType.items(list)).size()
                            == ValueType.everyItem(list).size(),
                    "a list with no empty or repeated item"),
            "",
            "The client tags in which a task's copies should differ."))),
    STREAMS_NUM_WARMUP_REPLICAS(
            Spec.inherited(Setting.of("streams.num.warmup.replicas", intFrom(0), 2, "How many tasks may be warming up.")
                            .withoutEffect("the sticky assignor warms no task up"))
                    .atMost(20)
                    .unlisted()),
    STREAMS_TASK_OFFSET_INTERVAL_MS(Spec.inherited(Setting.of(
                    "streams.task.offset.interval.ms",
                    intFrom(1),
                    60_000,
                    "How often members report their changelog offsets."))
            .atLeast(15_000)
            .unlisted()),
    STREAMS_ACCEPTABLE_RECOVERY_LAG(Spec.inherited(Setting.of(
                    "streams.acceptable.recovery.lag",
                    longFrom(0),
                    10_000,
                    "How far behind a member may take a task to be caught up."))
            .unlisted()),
    SHARE_HEARTBEAT_INTERVAL_MS(Common.heartbeat("share")),
    SHARE_SESSION_TIMEOUT_MS(Common.session("share")),
    SHARE_ASSIGNMENT_INTERVAL_MS(Common.assignmentInterval("share")),
    SHARE_OFFLOAD(Common.offload("share")),
    SHARE_RECORD_LOCK_DURATION_MS(Spec.inherited(Setting.of(
                    "share.record.lock.duration.ms",
                    intFrom(1_000),
                    30_000,
                    "How long a member has to acknowledge a record."))
            .atLeast(15_000, intBetween(1_000, 30_000))
            .atMost(60_000, intBetween(30_000, 3_600_000))),
    SHARE_DELIVERY_COUNT_LIMIT(Spec.inherited(Setting.of(
                    "share.delivery.count.limit",
                    intBetween(2, 25),
                    5,
                    "How often a record is delivered before it is given up on."))
            .atLeast(2, intBetween(2, 5))
            .atMost(10, intBetween(5, 25))),
    SHARE_PARTITION_MAX_RECORD_LOCKS(Spec.inherited(Setting.of(
                    "share.partition.max.record.locks",
                    intBetween(100, 10_000),
                    2_000,
                    "How far delivery may run ahead of the oldest unfinished record."))
            .atLeast(100, intBetween(100, 2_000))
            .atMost(4_000, intBetween(2_000, 10_000))),
    SHARE_AUTO_OFFSET_RESET(Spec.own(Setting.of(
            "share.auto.offset.reset",
            new ValueType.Checked(
                    ValueType.Kind.STRING,
                    text -> GroupConfig.startAgeMs(text) >= 0,
                    "earliest, latest, or by_duration: and a duration such as PT1H"),
            "latest",
            "Where the group starts in a partition."))),
    SHARE_ISOLATION_LEVEL(Spec.own(Setting.of(
            "share.isolation.level",
            oneOf("read_committed", "read_uncommitted"),
            "read_uncommitted",
            "Whether records of aborted and open transactions are delivered."))),
    SHARE_RENEW_ENABLE(Spec.own(
            Setting.of("share.renew.acknowledge.enable", FLAG, true, "Whether members may renew their locks."))),
    DEAD_LETTER_TOPIC(Spec.own(Setting.of(
            "errors.deadletterqueue.topic.name",
            new ValueType.Checked(
                    ValueType.Kind.STRING, name -> !name.startsWith("__"), "a name that does not begin with __"),
            "",
            "The topic for rejected and exhausted records, if any."))),
    DEAD_LETTER_COPY(Spec.own(Setting.of(
            "errors.deadletterqueue.copy.record.enable",
            FLAG,
            false,
            "Whether a dead letter has the record's key and value.")));

    private final Spec spec;

    /**
     * A setting, and the broker's settings that govern it.
     *
     * @param listed whether DescribeConfigs shows it even if it is not set
     */
    record Spec(
            Setting setting,
            @Nullable Setting brokerDefault,
            @Nullable Setting min,
            @Nullable Setting max,
            boolean listed) {
        static Spec own(Setting setting) {
            return new Spec(setting, null, null, null, true);
        }

        static Spec inherited(Setting setting) {
            var brokerDefault = new Setting(
                    "group." + setting.name(),
                    setting.type(),
                    setting.defaultValue(),
                    "The default of the group setting " + setting.name() + ".",
                    setting.noEffectReason());
            return new Spec(setting, brokerDefault, null, null, true);
        }

        Spec atLeast(int value) {
            return atLeast(value, setting.type());
        }

        Spec atLeast(int value, ValueType allowed) {
            return new Spec(setting, brokerDefault, bound("min", "least", value, allowed), max, listed);
        }

        Spec atMost(int value) {
            return atMost(value, setting.type());
        }

        Spec atMost(int value, ValueType allowed) {
            return new Spec(setting, brokerDefault, min, bound("max", "most", value, allowed), listed);
        }

        Spec unlisted() {
            return new Spec(setting, brokerDefault, min, max, false);
        }

        /** The bound of {@code streams.num.standby.replicas} is {@code group.streams.max.standby.replicas}. */
        private Setting bound(String word, String extreme, int value, ValueType allowed) {
            String name = setting.name().replace(".num.", ".");
            int dot = name.indexOf('.');
            return Setting.of(
                    "group." + name.substring(0, dot) + "." + word + name.substring(dot),
                    allowed,
                    value,
                    "The " + extreme + " that " + setting.name() + " can be.");
        }
    }

    GroupSetting(Spec spec) {
        this.spec = spec;
    }

    public static @Nullable Setting named(String name) {
        return Arrays.stream(values())
                .map(each -> each.spec.setting)
                .filter(setting -> setting.name().equals(name))
                .findAny()
                .orElse(null);
    }

    Spec spec() {
        return spec;
    }

    /** The settings that all three protocols have. */
    private static final class Common {
        /** Members learn of a change only from a heartbeat, so the interval is how long a rebalance takes. Kafka's is 5 s. */
        static Spec heartbeat(String protocol) {
            return Spec.inherited(Setting.of(
                            protocol + ".heartbeat.interval.ms",
                            intFrom(1),
                            250,
                            "How often members send a heartbeat."))
                    .atLeast(1)
                    .atMost(15_000);
        }

        static Spec session(String protocol) {
            return Spec.inherited(Setting.of(
                            protocol + ".session.timeout.ms", intFrom(1), 45_000, "How long a member may be silent."))
                    .atLeast(45_000)
                    .atMost(60_000);
        }

        static Spec assignmentInterval(String protocol) {
            return Spec.inherited(Setting.of(
                            protocol + ".assignment.interval.ms",
                            intFrom(0),
                            0,
                            "The least time between two assignments."))
                    .atLeast(0)
                    .atMost(15_000);
        }

        static Spec offload(String protocol) {
            return Spec.inherited(Setting.of(
                                    protocol + ".assignor.offload.enable",
                                    FLAG,
                                    true,
                                    "Whether assignments are computed in the background.")
                            .withoutEffect("they are computed within the heartbeat"))
                    .unlisted();
        }
    }
}
