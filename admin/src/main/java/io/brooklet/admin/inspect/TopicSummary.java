package io.brooklet.admin.inspect;

import io.brooklet.admin.schema.RecordSchemas;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.broker.settings.TopicSetting;
import io.brooklet.broker.settings.TopicSettings;
import io.brooklet.coordinator.metadata.Topic;
import io.brooklet.wire.TopicPartition;
import java.util.Map;

/**
 * A topic's row in the admin API's list.
 *
 * @param offsets how many lie between the starts and the ends, which is more than the records after compaction or
 *     transactions
 * @param offlinePartitions how many partitions are missing from {@code offsets} and {@code sizeBytes}
 */
public record TopicSummary(
        String name,
        int partitions,
        boolean internal,
        String cleanupPolicy,
        long offsets,
        long sizeBytes,
        int offlinePartitions,
        String id) {
    /** {@code logs} has those partitions that are online, and may have other topics' too. */
    public static TopicSummary of(Topic topic, Map<TopicPartition, LogSummary> logs, BrokerSettings broker) {
        long offsets = 0;
        long sizeBytes = 0;
        int offline = 0;
        for (int index = 0; index < topic.partitionCount(); index++) {
            LogSummary log = logs.get(new TopicPartition(topic.name(), index));
            if (log == null) {
                offline++;
            } else {
                offsets += Math.max(
                        0, log.offsets().highWatermark() - log.offsets().start());
                sizeBytes += log.sizeBytes();
            }
        }
        return new TopicSummary(
                topic.name(),
                topic.partitionCount(),
                isInternal(topic.name()),
                new TopicSettings(topic.settings(), broker).text(TopicSetting.CLEANUP_POLICY),
                offsets,
                sizeBytes,
                offline,
                topic.id().toString());
    }

    /** Whether it is the broker's own or the schema registry's, and so is not listed with the user's. */
    public static boolean isInternal(String topic) {
        return Topic.isInternal(topic) || topic.equals(RecordSchemas.TOPIC);
    }
}
