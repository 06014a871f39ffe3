package io.brooklet.cli.client;

import io.brooklet.cli.client.ClientFailure.Kind;
import io.brooklet.wire.Printable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;

/** Sends records to one topic, and accounts for each. The records of one partition are stored in the order given. */
public final class RecordSender implements AutoCloseable {
    /** Just under the largest request that a broker takes by default, so that the topic's limit is the one that counts. */
    public static final int MAX_RECORD_BYTES = 100_000_000;

    private static final int MAX_UNSETTLED_RECORDS = 10_000;

    private final String topic;
    private final Consumer<RecordMetadata> receipts;
    private final boolean createdTopic;
    private final int partitionCount;
    private final Producer<byte[], byte[]> producer;
    private final List<Sent> unsettled = new ArrayList<>();
    private long stored;

    private record Sent(long line, Future<RecordMetadata> receipt) {}

    /** A topic that does not exist is created if the broker creates topics on first use. */
    public RecordSender(Connection connection, String topic, Consumer<RecordMetadata> receipts) {
        if (!connection.setting("transactional.id").isEmpty()) {
            throw ClientFailure.badUsage(
                    "Records are not sent in transactions: leave transactional.id out of the settings.");
        }
        this.topic = topic;
        this.receipts = receipts;
        Optional<TopicDescription> found = new Topics(connection).find(topic);
        createdTopic = found.isEmpty();
        partitionCount = found.map(each -> each.partitions().size()).orElseGet(() -> askForCreation(connection, topic));
        producer = connection.producer(
                Map.of("max.request.size", MAX_RECORD_BYTES, "buffer.memory", MAX_RECORD_BYTES), Map.of());
    }

    /** Has the broker create the topic unless it exists, as it would for a consumer of Kafka's. */
    public static void createOnFirstUse(Connection connection, String topic) {
        if (new Topics(connection).find(topic).isEmpty()) {
            askForCreation(connection, topic);
        }
    }

    public boolean createdTopic() {
        return createdTopic;
    }

    /** How many records the broker has acknowledged. */
    public long stored() {
        return stored;
    }

    /** Does not wait for the broker. {@code line} names the record if it fails. */
    public void send(long line, ProducerRecord<byte[], byte[]> record) {
        Future<RecordMetadata> receipt;
        try {
            if (record.partition() != null) {
                Topics.requirePartition(topic, record.partition(), partitionCount);
            }
            receipt = producer.send(record);
        } catch (ClientFailure | KafkaException e) {
            receipt = CompletableFuture.failedFuture(e);
        }
        unsettled.add(new Sent(line, receipt));
        if (receipt.isDone() || unsettled.size() >= MAX_UNSETTLED_RECORDS) {
            settle();
        }
    }

    /** Waits for every record that was sent, hands over the receipts in order, and reports the first that failed. */
    public void settle() {
        producer.flush();
        List<Sent> settled = List.copyOf(unsettled);
        unsettled.clear();
        ClientFailure first = null;
        for (Sent sent : settled) {
            try {
                RecordMetadata receipt = Replies.await(sent.receipt());
                stored++;
                receipts.accept(receipt);
            } catch (ClientFailure | KafkaException e) {
                first = first == null ? failureOf(sent.line(), e) : first;
            }
        }
        if (first != null) {
            throw new ClientFailure(first.kind(), first.getMessage() + " Records stored: " + stored + ".");
        }
    }

    /** Gives up on whatever was not settled. */
    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }

    private static ClientFailure failureOf(long line, RuntimeException cause) {
        if (cause instanceof RecordTooLargeException) {
            return new ClientFailure(
                    Kind.FAILED,
                    "The record of line " + line + " is too large (" + ClientFailure.reasonOf(cause)
                            + "): make it smaller, or raise the limit with brooklet topics alter.");
        }
        ClientFailure failure = ClientFailure.of(cause);
        return new ClientFailure(failure.kind(), "The record of line " + line + " failed. " + failure.getMessage());
    }

    /** A producer of its own, because the setting that bounds this wait also bounds that for a slow broker. */
    private static int askForCreation(Connection connection, String topic) {
        try (var asking = connection.producer(
                Map.of(), Map.of("max.block.ms", connection.timeoutMs(), "enable.idempotence", false))) {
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
