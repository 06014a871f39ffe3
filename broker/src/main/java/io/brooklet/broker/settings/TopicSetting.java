package io.brooklet.broker.settings;

import static io.brooklet.broker.settings.ValueType.FLAG;
import static io.brooklet.broker.settings.ValueType.intBetween;
import static io.brooklet.broker.settings.ValueType.intFrom;
import static io.brooklet.broker.settings.ValueType.longFrom;
import static io.brooklet.broker.settings.ValueType.oneOf;
import static io.brooklet.broker.settings.ValueType.someOf;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Kafka's topic settings, each with the broker settings that give its default, in order of precedence. */
@SuppressWarnings("ImmutableEnumChecker") // Settings are immutable, though not annotated so.
public enum TopicSetting {
    CLEANUP_POLICY(
            Setting.of(
                    "cleanup.policy",
                    someOf("compact", "delete"),
                    "delete",
                    "Whether old records expire, are compacted by key, or both."),
            "log.cleanup.policy"),
    COMPRESSION_TYPE(
            Setting.of(
                    "compression.type",
                    oneOf("producer", "uncompressed", "gzip", "snappy", "lz4", "zstd"),
                    "producer",
                    "The codec that batches are stored with."),
            "compression.type"),
    GZIP_LEVEL(
            Setting.of(
                    "compression.gzip.level", intBetween(-1, 9), -1, "The level when the broker compresses with gzip."),
            "compression.gzip.level"),
    LZ4_LEVEL(
            Setting.of("compression.lz4.level", intBetween(1, 17), 9, "The level when the broker compresses with lz4."),
            "compression.lz4.level"),
    ZSTD_LEVEL(
            Setting.of(
                    "compression.zstd.level",
                    intBetween(-131_072, 22),
                    3,
                    "The level when the broker compresses with zstd."),
            "compression.zstd.level"),
    DELETE_RETENTION_MS(
            Setting.of(
                    "delete.retention.ms",
                    longFrom(0),
                    86_400_000,
                    "How long a tombstone stays after it is first cleaned."),
            "log.cleaner.delete.retention.ms"),
    FILE_DELETE_DELAY_MS(
            Setting.of(
                    "file.delete.delay.ms",
                    longFrom(0),
                    60_000,
                    "How long readers of a deleted segment have to finish."),
            "log.segment.delete.delay.ms"),
    FLUSH_MESSAGES(
            Setting.of(
                    "flush.messages",
                    longFrom(1),
                    Long.MAX_VALUE,
                    "How many records may be acknowledged without a sync."),
            "log.flush.interval.messages"),
    FLUSH_MS(
            Setting.of("flush.ms", longFrom(0), Long.MAX_VALUE, "How long a record may wait for a sync."),
            "log.flush.interval.ms",
            "log.flush.scheduler.interval.ms"),
    INDEX_INTERVAL_BYTES(
            Setting.of("index.interval.bytes", intFrom(0), 4_096, "The bytes between two index entries."),
            "log.index.interval.bytes"),
    MAX_COMPACTION_LAG_MS(
            Setting.of(
                    "max.compaction.lag.ms",
                    longFrom(1),
                    Long.MAX_VALUE,
                    "How long a record may wait to be compacted."),
            "log.cleaner.max.compaction.lag.ms"),
    MAX_DECOMPRESSED_MESSAGE_BYTES(
            Setting.of(
                    "max.decompressed.message.bytes",
                    intBetween(1, Integer.MAX_VALUE - 8),
                    Integer.MAX_VALUE - 8,
                    "The largest size that a compressed record may expand to."),
            "max.decompressed.message.bytes"),
    MAX_MESSAGE_BYTES(
            Setting.of("max.message.bytes", intFrom(0), 1_048_588, "The largest batch."), "message.max.bytes"),
    TIMESTAMP_AFTER_MAX_MS(
            Setting.of("message.timestamp.after.max.ms", longFrom(0), 3_600_000, "How far ahead a timestamp may be."),
            "log.message.timestamp.after.max.ms"),
    TIMESTAMP_BEFORE_MAX_MS(
            Setting.of(
                    "message.timestamp.before.max.ms",
                    longFrom(0),
                    Long.MAX_VALUE,
                    "How far behind a timestamp may be."),
            "log.message.timestamp.before.max.ms"),
    TIMESTAMP_TYPE(
            Setting.of(
                    "message.timestamp.type",
                    oneOf("CreateTime", "LogAppendTime"),
                    "CreateTime",
                    "Whether the producer or the broker sets timestamps."),
            "log.message.timestamp.type"),
    MIN_CLEANABLE_DIRTY_RATIO(
            Setting.of(
                    "min.cleanable.dirty.ratio",
                    new ValueType.Fraction(0, 1),
                    0.5,
                    "The share of a log that must be new before it is compacted."),
            "log.cleaner.min.cleanable.ratio"),
    MIN_COMPACTION_LAG_MS(
            Setting.of("min.compaction.lag.ms", longFrom(0), 0, "How long a record is safe from compaction."),
            "log.cleaner.min.compaction.lag.ms"),
    MIN_INSYNC_REPLICAS(
            Setting.of("min.insync.replicas", intFrom(1), 1, "How many replicas must have a record.")
                    .withoutEffect("a single broker has the only replica, unless brooklet.brokers simulates several"),
            "min.insync.replicas"),
    PREALLOCATE(
            Setting.of("preallocate", FLAG, false, "Whether segments are created at their full size.")
                    .withoutEffect("files grow as they are written"),
            "log.preallocate"),
    RETENTION_BYTES(
            Setting.of(
                    "retention.bytes",
                    longFrom(Long.MIN_VALUE),
                    -1,
                    "How large a partition may grow, or -1 for no limit."),
            "log.retention.bytes"),
    RETENTION_MS(
            Setting.of("retention.ms", longFrom(-1), 604_800_000, "How long records are kept, or -1 for ever."),
            "log.retention.ms",
            "log.retention.minutes",
            "log.retention.hours"),
    SEGMENT_BYTES(
            Setting.of("segment.bytes", intFrom(1 << 20), 1 << 30, "The size at which a new segment starts."),
            "log.segment.bytes"),
    INTERNAL_SEGMENT_BYTES(
            Setting.of(
                    "internal.segment.bytes", intFrom(1), null, "Overrides segment.bytes, and can be tiny. For tests."),
            "internal.log.segment.bytes"),
    SEGMENT_INDEX_BYTES(
            Setting.of("segment.index.bytes", intFrom(4), 10_485_760, "The index size at which a new segment starts."),
            "log.index.size.max.bytes"),
    SEGMENT_JITTER_MS(
            Setting.of("segment.jitter.ms", longFrom(0), 0, "The most that is taken off segment.ms at random."),
            "log.roll.jitter.ms",
            "log.roll.jitter.hours"),
    SEGMENT_MS(
            Setting.of("segment.ms", longFrom(1), 604_800_000, "The age at which a new segment starts."),
            "log.roll.ms",
            "log.roll.hours"),

    UNCLEAN_LEADER_ELECTION(
            Setting.of("unclean.leader.election.enable", FLAG, false, "Whether a replica that is behind may lead.")
                    .withoutEffect(Why.RAFT + ", unless brooklet.brokers simulates several"),
            "unclean.leader.election.enable"),
    FOLLOWER_THROTTLED_REPLICAS(Setting.of(
                    "follower.replication.throttled.replicas",
                    Replicas.TYPE,
                    "",
                    "Followers whose replication is throttled.")
            .withoutEffect(Why.RAFT)),
    LEADER_THROTTLED_REPLICAS(Setting.of(
                    "leader.replication.throttled.replicas",
                    Replicas.TYPE,
                    "",
                    "Leaders whose replication is throttled.")
            .withoutEffect(Why.RAFT)),
    DEAD_LETTER_GROUP_ENABLE(Setting.of(
            "errors.deadletterqueue.group.enable",
            FLAG,
            false,
            "Whether share groups may use the topic for dead letters.")),
    KEY_SCHEMA_VALIDATION(Setting.of(
            "confluent.key.schema.validation",
            FLAG,
            null,
            "Whether a key must have the id of a schema in the subject TOPIC-key.")),
    VALUE_SCHEMA_VALIDATION(Setting.of(
            "confluent.value.schema.validation",
            FLAG,
            null,
            "Whether a value must have the id of a schema in the subject TOPIC-value.")),
    RETENTION_START_MS(Setting.of(
            "brooklet.retention.start.ms",
            longFrom(0),
            null,
            "The time from which retention and compaction count the age of older records. Loading a seed sets it.")),
    REMOTE_STORAGE_ENABLE(
            Setting.of("remote.storage.enable", FLAG, false, "Whether old segments move to the remote tier.")),
    LOCAL_RETENTION_BYTES(
            Setting.of("local.retention.bytes", longFrom(-2), -2, "How much of a tiered partition stays local."),
            "log.local.retention.bytes"),
    LOCAL_RETENTION_MS(
            Setting.of("local.retention.ms", longFrom(-2), -2, "How long tiered records stay local."),
            "log.local.retention.ms"),
    REMOTE_COPY_LAG_BYTES(
            Setting.of("remote.copy.lag.bytes", longFrom(-1), -1, "How many bytes uploads may trail by."),
            "log.remote.copy.lag.bytes"),
    REMOTE_COPY_LAG_MS(
            Setting.of("remote.copy.lag.ms", longFrom(-1), 0, "How long uploads may trail by."),
            "log.remote.copy.lag.ms"),
    REMOTE_LOG_COPY_DISABLE(Setting.of("remote.log.copy.disable", FLAG, false, "Whether uploads are stopped.")),
    REMOTE_LOG_DELETE_ON_DISABLE(
            Setting.of("remote.log.delete.on.disable", FLAG, false, "Whether ending tiering deletes the remote data."));

    private static final Map<String, TopicSetting> BY_KEY = new HashMap<>();

    static {
        for (TopicSetting each : values()) {
            BY_KEY.put(each.key(), each);
        }
    }

    private final Setting setting;
    private final List<BrokerDefault> brokerDefaults = new ArrayList<>();

    TopicSetting(Setting setting, String... brokerNames) {
        this.setting = setting;
        for (String name : brokerNames) {
            brokerDefaults.add(BrokerDefault.of(name, setting, brokerDefaults.size() == brokerNames.length - 1));
        }
    }

    public static @Nullable TopicSetting named(String key) {
        return BY_KEY.get(key);
    }

    public Setting setting() {
        return setting;
    }

    /** The setting's name. */
    public String key() {
        return setting.name();
    }

    List<BrokerDefault> brokerDefaults() {
        return brokerDefaults;
    }

    private static final class Replicas {
        static final ValueType TYPE = new ValueType.Checked(
                ValueType.Kind.LIST,
                list -> list.equals("*") || ValueType.items(list).stream().allMatch(item -> item.matches("\\d+:\\d+")),
                "* or a list of partition:broker, such as 0:1,1:2");
    }

    private static final class Why {
        static final String RAFT = "replicas follow Raft's rules, and not Kafka's";
    }
}
