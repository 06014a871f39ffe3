package io.brooklet.broker.settings;

import io.brooklet.storage.log.LogConfig;
import org.jspecify.annotations.Nullable;

/** Kafka's rules for a topic's tiering settings, and what they mean for its log. */
record TieringSettingRules(TopicSettings topic) {

    private static final long SAME_AS_RETENTION = -2;
    private static final long SAME_AS_LOCAL_RETENTION = -1;
    private static final long UNLIMITED = -1;

    private static final Limit TIME =
            new Limit(TopicSetting.RETENTION_MS, TopicSetting.LOCAL_RETENTION_MS, TopicSetting.REMOTE_COPY_LAG_MS);
    private static final Limit SIZE = new Limit(
            TopicSetting.RETENTION_BYTES, TopicSetting.LOCAL_RETENTION_BYTES, TopicSetting.REMOTE_COPY_LAG_BYTES);

    /** The retention settings in one unit, from the largest to the smallest. */
    private record Limit(TopicSetting total, TopicSetting local, TopicSetting copyLag) {}

    boolean isTiered() {
        return topic.flag(TopicSetting.REMOTE_STORAGE_ENABLE);
    }

    @Nullable
    String conflict() {
        if (!isTiered()) {
            return null;
        }
        if (!topic.broker().flag(BrokerSetting.REMOTE_ENABLE)) {
            return "remote.storage.enable cannot be true, because this broker has no remote tier: start it with remote.log.storage.system.enable=true and brooklet.remote.url.";
        }
        if (topic.hasPolicy("compact")) {
            return "remote.storage.enable cannot be true for a compacted topic: give it cleanup.policy=delete.";
        }
        return conflictOfLimits();
    }

    /** The same about the limits alone, whether or not the topic is tiered. */
    @Nullable
    String conflictOfLimits() {
        String ofTime = conflict(TIME);
        return ofTime != null ? ofTime : conflict(SIZE);
    }

    @Nullable
    String conflictWith(TieringSettingRules before) {
        return before.isTiered() && !isTiered() && !topic.flag(TopicSetting.REMOTE_LOG_DELETE_ON_DISABLE)
                ? "Turning remote.storage.enable off deletes the remote records: set remote.log.delete.on.disable=true with it, or keep them with remote.log.copy.disable=true instead."
                : null;
    }

    LogConfig.@Nullable Tiering forLog() {
        return !isTiered()
                ? null
                : new LogConfig.Tiering(
                        new LogConfig.Retention(local(TIME), local(SIZE)),
                        new LogConfig.Retention(copyLag(TIME), copyLag(SIZE)),
                        !topic.flag(TopicSetting.REMOTE_LOG_COPY_DISABLE));
    }

    private @Nullable String conflict(Limit limit) {
        long total = topic.number(limit.total);
        long local = local(limit);
        if (exceeds(local, total)) {
            return limit.local.key() + " is above " + limit.total.key()
                    + ", which covers both tiers: lower the one or raise the other.";
        }
        if (topic.flag(TopicSetting.REMOTE_LOG_COPY_DISABLE) && local != total) {
            return limit.local.key() + " cannot apply while remote.log.copy.disable is true: set it to -2.";
        }
        return exceeds(copyLag(limit), local)
                ? limit.copyLag.key() + " is above " + limit.local.key() + ": lower the one or raise the other."
                : null;
    }

    private static boolean exceeds(long value, long bound) {
        return bound > UNLIMITED && (value == UNLIMITED || value > bound);
    }

    private long local(Limit limit) {
        long own = topic.number(limit.local);
        return own == SAME_AS_RETENTION ? topic.number(limit.total) : own;
    }

    private long copyLag(Limit limit) {
        long own = topic.number(limit.copyLag);
        return own == SAME_AS_LOCAL_RETENTION ? local(limit) : own;
    }
}
