package io.brooklet.cli.client;

import io.brooklet.cli.client.ClientFailure.Kind;
import io.brooklet.wire.Printable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * The producer behind the produce commands. It tracks every record's acknowledgement and keeps each partition's order.
 * A record that may be rejected is sent alone, so that all records before it are stored and none after it is.
 */
public final class RecordSender implements AutoCloseable {
    /** Just under the default socket.request.max.bytes, so that the topic's limit is the one that applies. */
    public static final int MAX_RECORD_BYTES = 100_000_000;

    private static final int MAX_UNSETTLED_RECORDS = 10_000;
    private static final int USUAL_BATCH_BYTES = 16_384;

    private final String topic;
    private final Consumer<RecordMetadata> receipts;
    private final boolean createdTopic;
    private final int partitionCount;
    private final boolean compresses;
    private final RecordLimits limits;
    private final UnbatchedRecords risk;
    private final Producer<byte[], byte[]> producer;
    private final List<Sent> unsettled = new ArrayList<>();
    private long stored;

    private record Sent(long line, Future<RecordMetadata> receipt) {}

    /** Creates a missing topic if the broker has auto.create.topics.enable. */
    public RecordSender(ClusterConnection connection, String topic, Consumer<RecordMetadata> receipts) {
        if (!connection.setting("transactional.id").isEmpty()) {
            throw ClientFailure.badUsage(
                    "Records are not sent in transactions: leave transactional.id out of the settings.");
        }
        this.topic = topic;
        this.receipts = receipts;
        Optional<TopicDescription> found = new TopicOperations(connection).find(topic);
        createdTopic = found.isEmpty();
        partitionCount = found.map(each -> each.partitions().size()).orElseGet(() -> askForCreation(connection, topic));
        compresses = !Set.of("", "none").contains(connection.setting("compression.type"));
        limits = new RecordLimits(connection, topic);
        risk = new UnbatchedRecords(limits);
        producer = connection.producer(
                Map.of("max.request.size", limits.maxRequestBytes(), "buffer.memory", MAX_RECORD_BYTES),
                safeguards(connection, limits));
    }

    public boolean createdTopic() {
        return createdTopic;
    }

    /** How many records the broker has acknowledged. */
    public long stored() {
        return stored;
    }

    /** Blocks only if the record may be rejected. {@code line} identifies the record in an error message. */
    public void send(long line, ProducerRecord<byte[], byte[]> record) {
        long sizeBytes = RecordLimits.sizeOf(record);
        boolean alone = risk.mayBeRefused(record, sizeBytes);
        if (alone || risk.clashesWithUnsettled(sizeBytes)) {
            settle();
        }
        Future<RecordMetadata> receipt;
        try {
            if (record.partition() != null) {
                TopicOperations.requirePartition(topic, record.partition(), partitionCount);
            }
            limits.check(sizeBytes, compresses);
            receipt = producer.send(record);
        } catch (ClientFailure | KafkaException e) {
            receipt = CompletableFuture.failedFuture(e);
        }
        unsettled.add(new Sent(line, receipt));
        risk.sent(sizeBytes);
        if (alone || receipt.isDone() || unsettled.size() >= MAX_UNSETTLED_RECORDS) {
            settle();
        }
        if (alone) {
            risk.storedAlone(record, sizeBytes);
        }
    }

    /** Waits for all in-flight records, reports their metadata in order, and throws if any failed. */
    public void settle() {
        producer.flush();
        List<Sent> settled = List.copyOf(unsettled);
        unsettled.clear();
        risk.settled();
        var failures = new TreeMap<Long, RuntimeException>();
        for (Sent sent : settled) {
            try {
                RecordMetadata receipt = KafkaFutures.await(sent.receipt());
                stored++;
                receipts.accept(receipt);
            } catch (ClientFailure | KafkaException e) {
                failures.put(sent.line(), e);
            }
        }
        if (!failures.isEmpty()) {
            throw report(failures, settled.get(settled.size() - 1).line());
        }
    }

    /** Abandons the records that are still in flight. */
    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }

    /** These override the user's settings, which could otherwise hide a rejection or cause one. */
    private static Map<String, Object> safeguards(ClusterConnection connection, RecordLimits limits) {
        var settings = new HashMap<String, Object>();
        if (connection.setting("acks").equals("0")) {
            settings.put("acks", "1");
        }
        long batchBytes = numberOr(USUAL_BATCH_BYTES, connection.setting("batch.size"));
        long memoryBytes = numberOr(MAX_RECORD_BYTES, connection.setting("buffer.memory"));
        long safeBytes = Math.min(limits.safeBatchBytes().orElse(memoryBytes), memoryBytes);
        if (batchBytes > safeBytes) {
            settings.put("batch.size", Long.toString(safeBytes));
        }
        if (limits.safeBatchBytes().isEmpty()) {
            // A batch that has to be split would be overtaken by the next.
            settings.put("max.in.flight.requests.per.connection", 1);
        }
        return settings;
    }

    /** A value that is not a number is left for the producer to reject. */
    private static long numberOr(long usual, String setting) {
        return setting.matches("\\d{1,18}") ? Long.parseLong(setting) : usual;
    }

    /** A record rejected only for sharing a batch with a bad one fails with a plain {@code KafkaException}. */
    private ClientFailure report(SortedMap<Long, RuntimeException> failures, long lastLine) {
        Map.Entry<Long, RuntimeException> cause = failures.entrySet().stream()
                .min(Comparator.comparing(each -> each.getValue().getClass() == KafkaException.class))
                .orElseThrow();
        ClientFailure failure = failureOf(cause.getKey(), cause.getValue());
        String rest = failures.firstKey() == lastLine
                ? ""
                : " Lines not stored: " + ranges(failures.keySet()) + ", and any after " + lastLine + ".";
        return new ClientFailure(failure.kind(), failure.getMessage() + " Records stored: " + stored + "." + rest);
    }

    private static String ranges(Set<Long> sorted) {
        var text = new StringBuilder();
        for (long line : sorted) {
            if (!sorted.contains(line - 1)) {
                text.append(text.isEmpty() ? "" : ", ").append(line);
            } else if (!sorted.contains(line + 1)) {
                text.append('-').append(line);
            }
        }
        return text.toString();
    }

    private static ClientFailure failureOf(long line, RuntimeException cause) {
        if (cause instanceof RecordTooLargeException || cause instanceof RecordBatchTooLargeException) {
            return new ClientFailure(
                    Kind.FAILED,
                    "The record of line " + line + " is too large (" + ClientFailure.reasonOf(cause)
                            + "): make it smaller, or raise the limit.");
        }
        ClientFailure failure = ClientFailure.of(cause);
        return new ClientFailure(failure.kind(), "The record of line " + line + " failed. " + failure.getMessage());
    }

    /** Uses a separate producer, because max.block.ms also limits the wait for a slow broker. */
    private static int askForCreation(ClusterConnection connection, String topic) {
        try (var asking = connection.producer(
                Map.of("max.block.ms", connection.timeoutMs()), Map.of("enable.idempotence", false))) {
            return asking.partitionsFor(topic).size();
        } catch (InvalidTopicException e) {
            throw new ClientFailure(
                    Kind.FAILED,
                    Printable.of(topic)
                            + " cannot be a topic's name: use up to 249 ASCII letters, digits, '.', '_' and '-'.");
        } catch (TimeoutException e) {
            throw new ClientFailure(
                    Kind.NOT_FOUND,
                    "There is no topic " + Printable.of(topic)
                            + ", and the broker did not create it: use brooklet topics create.");
        }
    }
}
