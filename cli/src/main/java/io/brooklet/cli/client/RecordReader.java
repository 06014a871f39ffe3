package io.brooklet.cli.client;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import io.brooklet.cli.client.ClientFailure.Kind;
import io.brooklet.wire.Printable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The consumer behind {@code brooklet consume}. Closing it commits what was printed and leaves any group. */
public final class RecordReader implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);

    /** Leaving a group waits for the in-flight fetch, so fetches are kept short. */
    private static final Map<String, Object> DEFAULTS =
            Map.of("auto.offset.reset", "earliest", "fetch.max.wait.ms", 100);

    private final ReadOptions reading;
    private final RecordSink sink;
    private final Duration timeout;
    private final TopicOperations topics;
    private final Map<TopicPartition, Long> starts;
    private final Map<TopicPartition, Long> ends;
    private final Consumer<byte[], byte[]> consumer;
    private final @Nullable GroupSubscription membership;
    private long count;
    private boolean brokerIsSilent;

    public RecordReader(ClusterConnection connection, ReadOptions reading, RecordSink sink) {
        this.reading = reading;
        this.sink = sink;
        timeout = Duration.ofMillis(connection.timeoutMs());
        String group = requireNonNullElse(reading.group(), connection.setting("group.id"));
        if (!group.isEmpty() && !reading.partitions().isEmpty()) {
            throw new ClientFailure(
                    Kind.BAD_USAGE, "A group chooses its members' partitions: leave out the group or --partition.");
        }
        boolean committedOnly = reading.isolation() == null
                ? connection.setting("isolation.level").equals("read_committed")
                : reading.isolation() == IsolationLevel.READ_COMMITTED;
        var offsets = new OffsetLookup(
                connection.admin(), committedOnly ? IsolationLevel.READ_COMMITTED : IsolationLevel.READ_UNCOMMITTED);
        topics = new TopicOperations(connection);
        List<TopicPartition> partitions = topics.select(reading.topic(), reading.partitions());
        starts = offsets.at(requireNonNullElseGet(reading.from(), () -> startSetBy(connection, sink)), partitions);
        ends = reading.untilEnd() ? offsets.ends(partitions) : Map.of();
        var fixed = new HashMap<String, Object>(
                Map.of("group.id", group, "enable.auto.commit", false, "allow.auto.create.topics", false));
        if (reading.isolation() != null) {
            fixed.put("isolation.level", reading.isolation().toString());
        }
        consumer = connection.consumer(DEFAULTS, fixed);
        membership = group.isEmpty() ? null : new GroupSubscription(consumer, starts, () -> remarkOnResuming(group));
    }

    /** Reads until the options' limit is reached or {@code stopped} is true, checked ten times a second. */
    public void read(BooleanSupplier stopped) {
        if (membership == null) {
            consumer.assign(starts.keySet());
            starts.forEach(consumer::seek);
        } else {
            consumer.subscribe(List.of(reading.topic()), membership);
        }
        long checkedAt = System.nanoTime();
        while (!stopped.getAsBoolean() && count < reading.maxRecords() && !isAtEnd()) {
            deliver(consumer.poll(POLL));
            if (System.nanoTime() - checkedAt > timeout.toNanos()) {
                checkOnTopic();
                checkedAt = System.nanoTime();
            }
        }
    }

    @Override
    public void close() {
        try {
            if (membership != null) {
                membership.commit();
            }
        } finally {
            consumer.close(CloseOptions.timeout(membership == null ? Duration.ZERO : timeout));
        }
    }

    /** This class seeks to the start, so the consumer would never apply auto.offset.reset itself. */
    private static ReadPosition startSetBy(ClusterConnection connection, RecordSink sink) {
        String reset = connection.setting("auto.offset.reset");
        if (reset.equals("latest")) {
            return ReadPosition.END;
        }
        if (reset.equals("none") || reset.startsWith("by_duration:")) {
            sink.remark("auto.offset.reset is " + Printable.of(reset)
                    + ", which does not choose where the reading starts: use --from.");
        }
        return ReadPosition.BEGINNING;
    }

    private void deliver(Iterable<ConsumerRecord<byte[], byte[]>> records) {
        for (ConsumerRecord<byte[], byte[]> record : records) {
            var partition = new TopicPartition(record.topic(), record.partition());
            if (count < reading.maxRecords() && record.offset() < endOf(partition)) {
                sink.accept(record);
                count++;
            } else if (consumer.position(partition) > record.offset()) {
                // Seeks back, so that the consumer's position never passes a record that was not delivered.
                consumer.seek(partition, record.offset());
                consumer.pause(List.of(partition));
            }
        }
        sink.flush();
        if (membership != null) {
            membership.deliveredUpToPositions();
        }
    }

    private long endOf(TopicPartition partition) {
        return ends.getOrDefault(partition, reading.untilEnd() ? 0 : Long.MAX_VALUE);
    }

    /** A member with no partitions may yet be given some, so it waits for the rest of its group. */
    private boolean isAtEnd() {
        if (!reading.untilEnd()) {
            return false;
        }
        Set<TopicPartition> assigned = consumer.assignment();
        if (assigned.isEmpty() && membership != null) {
            return consumer.groupMetadata().generationId() > 0 && membership.hasReached(ends);
        }
        return assigned.stream()
                .allMatch(partition -> positionOf(consumer, partition).orElse(-1) >= endOf(partition));
    }

    static OptionalLong positionOf(Consumer<?, ?> consumer, TopicPartition partition) {
        try {
            return OptionalLong.of(consumer.position(partition, Duration.ZERO));
        } catch (TimeoutException notKnownYet) {
            return OptionalLong.empty();
        }
    }

    /** Polling does not report a stopped broker, a deleted topic or new partitions, so this describes the topic. */
    private void checkOnTopic() {
        List<TopicPartition> partitions;
        try {
            partitions = topics.select(reading.topic(), reading.partitions(), timeout);
        } catch (TimeoutException e) {
            if (reading.untilEnd()) {
                throw e;
            }
            if (!brokerIsSilent) {
                sink.remark("The broker has stopped answering. Waiting for it to come back.");
            }
            brokerIsSilent = true;
            return;
        }
        brokerIsSilent = false;
        if (membership == null
                && !reading.untilEnd()
                && partitions.size() > consumer.assignment().size()) {
            consumer.assign(partitions);
        }
    }

    private void remarkOnResuming(String group) {
        if (reading.from() != null) {
            sink.remark("The group " + Printable.of(group)
                    + " goes on from its own offsets, and not from --from: move them with brooklet groups reset.");
        }
    }
}
