package io.brooklet.server.control;

import io.brooklet.coordinator.metadata.TopicNames;
import io.brooklet.server.anatomy.Subjects;
import io.brooklet.server.fault.Effect;
import io.brooklet.server.fault.Rule;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Printable;
import io.brooklet.wire.api.ApiKey;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Function;

/** Reads a fault as a test states it, and refuses one that could never act. */
public final class FaultTerms {
    private static final Duration MAX_DELAY = Duration.ofDays(1);

    private FaultTerms() {}

    /** {@code name} is one of Kafka's, such as {@code NOT_LEADER_OR_FOLLOWER}. */
    public static Effect error(String name) {
        ErrorCode error = named(name, ErrorCode.values(), ErrorCode::name, "error", "Kafka has no error code ");
        if (error == ErrorCode.NONE) {
            throw ControlException.invalid("error", "NONE is not an error.");
        }
        if (error == ErrorCode.DUPLICATE_SEQUENCE_NUMBER) {
            throw ControlException.invalid(
                    "error",
                    "Producers take DUPLICATE_SEQUENCE_NUMBER for success, so the records would be lost: lose the reply instead, to make them send a duplicate.");
        }
        return new Effect.Refuse(error);
    }

    public static Effect delay(Duration delay) {
        if (delay.isNegative() || delay.compareTo(MAX_DELAY) > 0) {
            throw ControlException.invalid("delay", "A delay must be from zero to a day, not " + delay + ".");
        }
        return new Effect.Delay(delay.toMillis());
    }

    /** {@code name} may be written as {@code OffsetCommit} or as {@code OFFSET_COMMIT}. */
    public static ApiKey api(String name) {
        return named(name, ApiKey.values(), api -> api.info().title(), "api", "Brooklet serves no API ");
    }

    /** Returns the rule. */
    public static Rule check(Rule rule) {
        Integer times = rule.times();
        if (times != null && times < 1) {
            throw ControlException.invalid("times", "A fault must act at least once, not " + times + " times.");
        }
        String topic = rule.topic();
        Failure badName = topic == null ? null : TopicNames.refusalOf(topic);
        if (badName != null) {
            throw ControlException.invalid("topic", badName.message());
        }
        Integer partition = rule.partition();
        if (partition != null && partition < 0) {
            throw ControlException.invalid("partition", "There is no partition " + partition + ".");
        }
        ApiKey api = rule.api();
        if (api != null && !Subjects.BY_PARTITION.contains(api)) {
            if (partition != null) {
                throw ControlException.invalid(
                        "partition", "A fault cannot pick " + api.info().title() + " requests by partition.");
            }
            if (topic != null && !Subjects.BY_TOPIC.contains(api)) {
                throw ControlException.invalid(
                        "topic", "A fault cannot pick " + api.info().title() + " requests by topic.");
            }
        }
        return rule;
    }

    private static <T> T named(String name, T[] all, Function<T, String> nameOf, String field, String absence) {
        for (T each : all) {
            if (nameOf.apply(each).replace("_", "").equalsIgnoreCase(name.replace("_", ""))) {
                return each;
            }
        }
        throw ControlException.invalid(
                field,
                absence
                        + Printable.of(name)
                        + ControlException.guess(
                                name, Arrays.stream(all).map(nameOf).toList()));
    }
}
