package io.brooklet.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** The size and timestamp limits for producing to a topic, from the configs that the ACLs let the user describe. */
final class RecordLimits {
    private static final String MAX_MESSAGE = "max.message.bytes";
    private static final String MAX_REQUEST = "socket.request.max.bytes";
    private static final List<String> BATCH_LIMITS = List.of(
            MAX_MESSAGE, "segment.bytes", "internal.segment.bytes", "max.decompressed.message.bytes", MAX_REQUEST);

    /** A batch's header, and the shortest encoding of a record's own fields. */
    private static final int MIN_BATCH_OVERHEAD_BYTES = 68;

    private static final int REQUEST_OVERHEAD_BYTES = 1_024;
    private static final long DEFAULT_TIMESTAMP_AFTER_MAX_MS =
            Duration.ofHours(1).toMillis();

    private final Map<String, Long> limits = new HashMap<>();
    private final Admin admin;
    private final ConfigResource topic;

    RecordLimits(ClusterConnection connection, String topicName) {
        admin = connection.admin();
        topic = new ConfigResource(ConfigResource.Type.TOPIC, topicName);
        var resources = new ArrayList<>(List.of(topic));

        KafkaFutures.await(admin.describeCluster().nodes()).stream()
                .limit(1)
                .forEach(node -> resources.add(new ConfigResource(ConfigResource.Type.BROKER, node.idString())));
        admin.describeConfigs(resources).values().values().forEach(this::read);
    }

    /** The minimum size of an uncompressed batch that holds only this record. */
    static long sizeOf(ProducerRecord<byte[], byte[]> record) {
        long sizeBytes = MIN_BATCH_OVERHEAD_BYTES + lengthOf(record.key()) + lengthOf(record.value());
        for (Header header : record.headers()) {
            sizeBytes += 2 + lengthOf(header.key().getBytes(UTF_8)) + lengthOf(header.value());
        }
        return sizeBytes;
    }

    /** Half the lowest batch limit, leaving room for encoding and compression overhead. Empty if unknown. */
    OptionalLong safeBatchBytes() {
        return limits.containsKey(MAX_MESSAGE)
                ? BATCH_LIMITS.stream().mapToLong(name -> limit(name) / 2).min()
                : OptionalLong.empty();
    }

    /** A broker closes the connection on a larger request, and the producer would send it again until it timed out. */
    int maxRequestBytes() {
        long limit = limit(MAX_REQUEST);
        return (int) Math.min(RecordSender.MAX_RECORD_BYTES, Math.max(limit / 2, limit - REQUEST_OVERHEAD_BYTES));
    }

    /** Throws for a record that is certainly too large. Only the broker can check a compressed one. */
    void check(long sizeBytes, boolean compressed) {
        if (!compressed && sizeBytes > limit(MAX_MESSAGE)) {
            // It may have been raised since it was read.
            admin.describeConfigs(List.of(topic)).values().values().forEach(this::read);
        }
        if (!compressed && sizeBytes > limit(MAX_MESSAGE)) {

            throw tooLarge(sizeBytes, "the topic's", MAX_MESSAGE);
        }
        if (sizeBytes > maxRequestBytes() && maxRequestBytes() < RecordSender.MAX_RECORD_BYTES) {
            throw tooLarge(sizeBytes, "the broker's", MAX_REQUEST);
        }
    }

    /** Whether the broker will take this timestamp even if its clock differs somewhat from ours. */
    boolean isSafe(long timestampMs) {
        long aheadMs = timestampMs - System.currentTimeMillis();
        return aheadMs <= limits.getOrDefault("message.timestamp.after.max.ms", DEFAULT_TIMESTAMP_AFTER_MAX_MS) / 2
                && -aheadMs <= limit("message.timestamp.before.max.ms") / 2;
    }

    private RecordTooLargeException tooLarge(long sizeBytes, String whose, String name) {
        return new RecordTooLargeException(
                "it needs at least " + sizeBytes + " bytes, and " + whose + " " + name + " is " + limit(name));
    }

    private long limit(String name) {
        return limits.getOrDefault(name, Long.MAX_VALUE);
    }

    private void read(Future<Config> response) {
        try {
            for (ConfigEntry entry : KafkaFutures.await(response).entries()) {
                if (entry.value() != null && entry.value().matches("\\d{1,18}|" + Long.MAX_VALUE)) {
                    limits.put(entry.name(), Long.valueOf(entry.value()));
                }
            }
        } catch (ApiException hidden) {
            // A user with Write may lack DescribeConfigs. Then only the broker enforces the limits.
        }
    }

    private static long lengthOf(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }
}
