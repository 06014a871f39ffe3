package io.brooklet.harness.fault;

import io.brooklet.admin.operation.OperationException;
import io.brooklet.coordinator.metadata.TopicNames;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Printable;
import io.brooklet.wire.api.ApiKey;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Function;

/** Parses and validates a fault that a test has described, and rejects one that could never match. */
public final class FaultParser {
    private static final Duration MAX_DELAY = Duration.ofDays(1);

    /** The APIs whose handlers list a request's partitions. */
    private static final Set<ApiKey> BY_PARTITION = Set.of(
            ApiKey.PRODUCE,
            ApiKey.FETCH,
            ApiKey.LIST_OFFSETS,
            ApiKey.OFFSET_FOR_LEADER_EPOCH,
            ApiKey.DELETE_RECORDS,
            ApiKey.OFFSET_COMMIT,
            ApiKey.OFFSET_FETCH,
            ApiKey.TXN_OFFSET_COMMIT,
            ApiKey.ADD_PARTITIONS_TO_TXN);

    /** The APIs whose handlers list only whole topics. */
    private static final Set<ApiKey> BY_TOPIC = Set.of(
            ApiKey.METADATA,
            ApiKey.DESCRIBE_TOPIC_PARTITIONS,
            ApiKey.CREATE_TOPICS,
            ApiKey.DELETE_TOPICS,
            ApiKey.CREATE_PARTITIONS);

    private FaultParser() {}

    /** {@code name} is one of Kafka's, such as {@code NOT_LEADER_OR_FOLLOWER}. */
    public static FaultEffect error(String name) {
        ErrorCode error = named(name, ErrorCode.values(), ErrorCode::name, "error", "Kafka has no error code ");
        if (error == ErrorCode.NONE) {
            throw OperationException.invalid("error", "NONE is not an error.");
        }
        if (error == ErrorCode.DUPLICATE_SEQUENCE_NUMBER) {
            throw OperationException.invalid(
                    "error",
                    "Producers take DUPLICATE_SEQUENCE_NUMBER for success, so the records would be lost: lose the reply instead, to make them send a duplicate.");
        }
        return new FaultEffect.Refuse(error);
    }

    public static FaultEffect delay(Duration delay) {
        if (delay.isNegative() || delay.compareTo(MAX_DELAY) > 0) {
            throw OperationException.invalid("delay", "A delay must be from zero to a day, not " + delay + ".");
        }
        return new FaultEffect.Delay(delay.toMillis());
    }

    /** {@code name} may be written as {@code OffsetCommit} or as {@code OFFSET_COMMIT}. */
    public static ApiKey api(String name) {
        return named(name, ApiKey.values(), api -> api.info().title(), "api", "Brooklet serves no API ");
    }

    /** Returns the rule. */
    public static FaultRule check(FaultRule rule) {
        Integer times = rule.times();
        if (times != null && times < 1) {
            throw OperationException.invalid("times", "A fault must act at least once, not " + times + " times.");
        }
        String topic = rule.topic();
        Failure badName = topic == null ? null : TopicNames.validate(topic);
        if (badName != null) {
            throw OperationException.invalid("topic", badName.message());
        }
        Integer partition = rule.partition();
        if (partition != null && partition < 0) {
            throw OperationException.invalid("partition", "There is no partition " + partition + ".");
        }
        ApiKey api = rule.api();
        if (api != null && !BY_PARTITION.contains(api)) {
            if (partition != null) {
                throw OperationException.invalid(
                        "partition", "A fault cannot pick " + api.info().title() + " requests by partition.");
            }
            if (topic != null && !BY_TOPIC.contains(api)) {
                throw OperationException.invalid(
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
        throw OperationException.invalid(
                field,
                absence
                        + Printable.of(name)
                        + OperationException.guess(
                                name, Arrays.stream(all).map(nameOf).toList()));
    }
}
