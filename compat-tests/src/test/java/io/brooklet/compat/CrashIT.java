package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class CrashIT extends OwnBrokerScenario {
    private static final int PARTITIONS = 3;
    /** Enough that every partition has rolled a segment, and has had many batches acknowledged since. */
    private static final int RECORDS_BEFORE_KILL = 20_000;

    private static final int MAX_UNACKNOWLEDGED = 5_000;
    private static final String PADDING = "x".repeat(200);

    /** Record number n goes to this partition at this offset, if nothing is lost, repeated or reordered. */
    private static String placeOf(long number) {
        return number % PARTITIONS + "@" + number / PARTITIONS;
    }

    @Test
    void aKillUnderLoadLosesAndDuplicatesNothingAndAGroupResumesFromItsCommit() throws Exception {
        Topic topic = topics.create("load", PARTITIONS, Map.of("segment.bytes", "1048576"));
        // By default the producer forgets its metadata when no broker answers, and then send blocks.
        var producer =
                clients.producer(Map.of("batch.size", 2000, "linger.ms", 0, "metadata.recovery.strategy", "none"));
        List<Future<RecordMetadata>> sends = new ArrayList<>();
        send(producer, topic, sends, 1000);
        List<ConsumerRecord<String, String>> records = new ArrayList<>(readAndCommit(topic, 100));

        send(producer, topic, sends, RECORDS_BEFORE_KILL);
        broker.kill();
        send(producer, topic, sends, 1000);
        assertThat(sends.get(sends.size() - 1)).isNotDone();
        startAgain();

        for (int number = 0; number < sends.size(); number++) {
            RecordMetadata acknowledged = sends.get(number).get();
            assertThat(acknowledged.partition() + "@" + acknowledged.offset()).isEqualTo(placeOf(number));
        }
        records.addAll(readAndCommit(topic, sends.size() - records.size()));
        assertThat(records).allSatisfy(record -> {
            assertThat(record.partition() + "@" + record.offset()).isEqualTo(placeOf(Long.parseLong(record.key())));
            assertThat(record.value()).isEqualTo(PADDING);
        });
        assertThat(records.stream().map(ConsumerRecord::key).distinct().count())
                .isEqualTo(records.size())
                .isEqualTo(sends.size());
        assertThat(IntStream.range(0, PARTITIONS)
                        .mapToLong(index -> new RawPartition(wire, topic, index).endOffset())
                        .sum())
                .isEqualTo(sends.size());
    }

    /** Returns with records still in flight, and most of them acknowledged. */
    private static void send(
            KafkaProducer<String, String> producer, Topic topic, List<Future<RecordMetadata>> sends, int count)
            throws Exception {
        for (int i = 0; i < count; i++) {
            if (i >= MAX_UNACKNOWLEDGED) {
                sends.get(sends.size() - MAX_UNACKNOWLEDGED).get();
            }
            int number = sends.size();
            sends.add(producer.send(
                    new ProducerRecord<>(topic.name(), number % PARTITIONS, Integer.toString(number), PADDING)));
        }
    }

    private List<ConsumerRecord<String, String>> readAndCommit(Topic topic, int count) {
        try (var consumer = clients.consumer(Map.of("group.id", "survivors"))) {
            consumer.subscribe(List.of(topic.name()));
            var records = Clients.read(consumer, count);
            consumer.commitSync();
            return records;
        }
    }
}
