package io.brooklet.server.settings;

import static java.util.Objects.requireNonNull;

import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.server.settings.SettingValue.Resolved;
import io.brooklet.server.settings.SettingValue.Source;
import io.brooklet.storage.log.LogConfig;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Failure;
import io.brooklet.wire.Result;
import io.brooklet.wire.batch.TimestampType;
import io.brooklet.wire.compression.Compression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings in force for one topic: its own, over the broker's defaults. */
public record TopicSettings(Map<String, String> own, BrokerSettings broker) {

    /** Checks what a client wants to set on a topic, and returns it in normal form. */
    public static Result<Map<String, String>> validate(Map<String, String> wanted, BrokerSettings broker) {
        for (String name : wanted.keySet()) {
            Failure unknown = refusalOfName(name);
            if (unknown != null) {
                return Result.failed(unknown);
            }
        }
        return Setting.normalize(
                        wanted, name -> requireNonNull(TopicSetting.named(name)).setting())
                .flatMap(normal -> new TopicSettings(normal, broker).ifConsistent(normal));
    }

    /** Like {@link #validate}, for a topic that has settings already. */
    public static Result<Map<String, String>> validateChange(
            Map<String, String> present, Map<String, String> wanted, BrokerSettings broker) {
        return validate(wanted, broker).flatMap(normal -> {
            String conflict = new TierRules(new TopicSettings(normal, broker))
                    .conflictWith(new TierRules(new TopicSettings(present, broker)));
            return conflict == null ? Result.ok(normal) : Result.failed(ErrorCode.INVALID_CONFIG, conflict);
        });
    }

    /** Only a topic's own setting can say so. */
    public static boolean isTiered(Topic topic) {
        return Boolean.parseBoolean(topic.settings().get(TopicSetting.REMOTE_STORAGE_ENABLE.key()));
    }

    /** Null if topics have such a setting. */
    public static @Nullable Failure refusalOfName(String name) {
        return TopicSetting.named(name) != null
                ? null
                : Setting.unknown(
                        "topic",
                        name,
                        Arrays.stream(TopicSetting.values())
                                .map(TopicSetting::key)
                                .toList());
    }

    <T> Result<T> ifConsistent(T value) {
        String conflict = conflict();
        return conflict == null ? Result.ok(value) : Result.failed(ErrorCode.INVALID_CONFIG, conflict);
    }

    /** What is wrong with values that are each allowed alone, or null. */
    @Nullable
    String conflict() {
        if (number(TopicSetting.MIN_COMPACTION_LAG_MS) > number(TopicSetting.MAX_COMPACTION_LAG_MS)) {
            return "min.compaction.lag.ms is above max.compaction.lag.ms: lower the one or raise the other.";
        }
        if (number(TopicSetting.GZIP_LEVEL) == 0) {
            return "compression.gzip.level cannot be 0: it must be from 1 to 9, or -1.";
        }
        return new TierRules(this).conflict();
    }

    public List<Resolved> describe() {
        return Arrays.stream(TopicSetting.values()).map(this::resolve).toList();
    }

    public LogConfig logConfig() {
        LogConfig.Tiering tiering = new TierRules(this).forLog();
        // The broker's default policy can change under a tiered topic, whose uploaded segments must not.
        LogConfig.Compaction compaction = !hasPolicy("compact") || tiering != null
                ? null
                : new LogConfig.Compaction(
                        Double.parseDouble(text(TopicSetting.MIN_CLEANABLE_DIRTY_RATIO)),
                        number(TopicSetting.MIN_COMPACTION_LAG_MS),
                        number(TopicSetting.MAX_COMPACTION_LAG_MS),
                        number(TopicSetting.DELETE_RETENTION_MS));
        LogConfig.Retention retention = hasPolicy("delete")
                ? new LogConfig.Retention(number(TopicSetting.RETENTION_MS), number(TopicSetting.RETENTION_BYTES))
                : null;
        var rolling = new LogConfig.Rolling(
                (int) number(TopicSetting.SEGMENT_BYTES),
                Math.min(number(TopicSetting.SEGMENT_MS), compaction == null ? Long.MAX_VALUE : compaction.maxLagMs()),
                number(TopicSetting.SEGMENT_JITTER_MS),
                (int) number(TopicSetting.SEGMENT_INDEX_BYTES),
                (int) number(TopicSetting.INDEX_INTERVAL_BYTES));
        boolean appendTime = text(TopicSetting.TIMESTAMP_TYPE).equals(TimestampType.LOG_APPEND_TIME.toString());
        var admission = new LogConfig.Admission(
                (int) number(TopicSetting.MAX_MESSAGE_BYTES),
                (int) number(TopicSetting.MAX_DECOMPRESSED_MESSAGE_BYTES),
                compaction != null,
                appendTime ? TimestampType.LOG_APPEND_TIME : TimestampType.CREATE_TIME,
                number(TopicSetting.TIMESTAMP_BEFORE_MAX_MS),
                number(TopicSetting.TIMESTAMP_AFTER_MAX_MS),
                compression());
        return new LogConfig(
                rolling,
                admission,
                retention,
                compaction,
                tiering,
                number(TopicSetting.FLUSH_MESSAGES),
                number(TopicSetting.FLUSH_MS),
                number(TopicSetting.FILE_DELETE_DELAY_MS));
    }

    public boolean hasPolicy(String policy) {
        return ValueType.items(text(TopicSetting.CLEANUP_POLICY)).contains(policy);
    }

    private Compression.@Nullable Level compression() {
        return switch (text(TopicSetting.COMPRESSION_TYPE)) {
            case "uncompressed" -> Compression.NONE.atDefaultLevel();
            case "gzip" -> new Compression.Level(Compression.GZIP, (int) number(TopicSetting.GZIP_LEVEL));
            case "snappy" -> Compression.SNAPPY.atDefaultLevel();
            case "lz4" -> new Compression.Level(Compression.LZ4, (int) number(TopicSetting.LZ4_LEVEL));
            case "zstd" -> new Compression.Level(Compression.ZSTD, (int) number(TopicSetting.ZSTD_LEVEL));
            default -> null;
        };
    }

    boolean flag(TopicSetting setting) {
        return Boolean.parseBoolean(text(setting));
    }

    long number(TopicSetting setting) {
        return Long.parseLong(text(setting));
    }

    public String text(TopicSetting setting) {
        return requireNonNull(resolve(setting).value());
    }

    private Resolved resolve(TopicSetting topic) {
        var candidates = new ArrayList<SettingValue>();
        String value = own.get(topic.key());
        if (value != null) {
            candidates.add(new SettingValue(topic.key(), value, Source.TOPIC));
        }
        for (BrokerDefault brokerDefault : topic.brokerDefaults()) {
            for (SettingValue candidate : broker.candidates(brokerDefault.setting())) {
                candidates.add(candidate);
                value = value != null ? value : brokerDefault.forTopic(requireNonNull(candidate.value()));
            }
        }
        return candidates.isEmpty()
                ? new Resolved(topic.setting(), topic.setting().defaultValue(), Source.DEFAULT, candidates)
                : new Resolved(topic.setting(), value, candidates.get(0).source(), candidates);
    }
}
