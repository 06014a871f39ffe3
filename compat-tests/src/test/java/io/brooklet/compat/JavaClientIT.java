package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertFails;
import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.Topic;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SpreadLeaders
class JavaClientIT extends Scenario {
    @Test
    void defaultClientsCreateATopicProduceConsumeAndResume() throws Exception {
        String topic = unique("auto");
        var settings = Map.of("group.id", unique("group"));
        var producer = clients.producer(Map.of());
        producer.send(new ProducerRecord<>(topic, "first")).get();

        try (var consumer = clients.consumer(settings)) {
            consumer.subscribe(List.of(topic));
            assertThat(Clients.readValues(consumer, 1)).containsExactly("first");
            consumer.commitSync();
        }
        producer.send(new ProducerRecord<>(topic, "second")).get();

        var successor = clients.consumer(settings);
        successor.subscribe(List.of(topic));
        assertThat(Clients.readValues(successor, 1)).containsExactly("second");
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "zstd"})
    void keysHeadersTimestampsNullsAndEmptiesSurviveBeingRewritten(String codec) {
        var partition = newPartition(Map.of("compression.type", "uncompressed"));
        String topic = partition.topic().name();
        List<Header> headers = List.of(
                new RecordHeader("größe", new byte[] {0, -1}),
                new RecordHeader("twice", null),
                new RecordHeader("twice", new byte[0]));
        var producer = clients.producer(Map.of("compression.type", codec));
        producer.send(new ProducerRecord<>(topic, 0, Batches.T0, "key", "value", headers));
        producer.send(new ProducerRecord<>(topic, 0, Batches.T0 - 1, "tombstone", (String) null));
        producer.send(new ProducerRecord<>(topic, 0, Batches.T0 + 1, (String) null, ""));
        producer.flush();

        var records = Clients.read(assigned(partition, Map.of()), 3);

        assertThat(records)
                .extracting(r -> r.offset(), r -> r.timestamp(), r -> r.key(), r -> r.value())
                .containsExactly(
                        tuple(0L, Batches.T0, "key", "value"),
                        tuple(1L, Batches.T0 - 1, "tombstone", null),
                        tuple(2L, Batches.T0 + 1, null, ""));
        assertThat(records.get(0).headers()).containsExactlyElementsOf(headers);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "1", "all"})
    void recordsKeepTheirOrderInEachPartition(String acks) {
        Topic topic = topics.create(3);
        var producer = clients.producer(Map.of("acks", acks, "batch.size", 200));
        for (int i = 0; i < 3000; i++) {
            producer.send(new ProducerRecord<>(topic.name(), i % 3, "key", Integer.toString(i)));
        }
        var consumer = clients.consumer(Map.of());
        consumer.assign(List.of(topic.partition(0), topic.partition(1), topic.partition(2)));

        assertThat(Clients.read(consumer, 3000))
                .hasSize(3000)
                .allSatisfy(record ->
                        assertThat(record.value()).isEqualTo(Long.toString(3 * record.offset() + record.partition())));
    }

    @Test
    void theProducerSplitsABatchThatIsTooLargeAndReportsARecordThatIs() throws Exception {
        var partition = newPartition(Map.of("max.message.bytes", "3000"));
        var producer = clients.producer(Map.of("linger.ms", 60_000));
        List<String> values = IntStream.range(0, 8)
                .mapToObj(i -> Integer.toString(i).repeat(1000))
                .toList();

        values.forEach(
                value -> producer.send(new ProducerRecord<>(partition.topic().name(), value)));
        producer.flush();

        eventually().untilAsserted(() -> assertThat(partition.values()).isEqualTo(values));
        assertFails(
                clients.producer(Map.of())
                        .send(new ProducerRecord<>(partition.topic().name(), "x".repeat(3000))),
                Errors.MESSAGE_TOO_LARGE);
    }

    @Test
    void aConsumerSeeksByTimeAndIntoTheMiddleOfABatch() {
        var partition = newPartition();
        partition.append(Batches.at(CompressionType.LZ4, 10, 20, 30));
        TopicPartition id = partition.topicPartition();
        var consumer = assigned(partition, Map.of("isolation.level", "read_committed"));

        var found = consumer.offsetsForTimes(Map.of(id, Batches.T0 + 15)).get(id);
        consumer.seek(id, found.offset());

        assertThat(found.timestamp()).isEqualTo(Batches.T0 + 20);
        assertThat(Clients.readValues(consumer, 2)).containsExactly("at 20", "at 30");
        assertThat(consumer.offsetsForTimes(Map.of(id, Batches.T0 + 31)).get(id))
                .isNull();
        assertThat(consumer.endOffsets(List.of(id))).containsEntry(id, 3L);
    }

    @Test
    void aConsumerBeyondTheEndIsReset() {
        var partition = newPartition();
        partition.append(Batches.of("a"));
        var consumer = assigned(partition, Map.of());

        consumer.seek(partition.topicPartition(), 100);

        assertThat(Clients.readValues(consumer, 1)).containsExactly("a");
    }

    @Test
    void aConsumerWithTinyLimitsStillGetsLargeRecords() {
        var partition = newPartition();
        partition.append(Batches.withValueOf(500_000));
        partition.append(Batches.withValueOf(600_000));

        var consumer = assigned(partition, Map.of("fetch.max.bytes", 100, "max.partition.fetch.bytes", 100));

        assertThat(Clients.readValues(consumer, 2)).extracting(String::length).containsExactly(500_000, 600_000);
    }

    @Test
    void clientsFollowATopicThatIsDeletedAndCreatedAgain() throws Exception {
        var partition = newPartition();
        String name = partition.topic().name();
        var producer = clients.producer(Map.of());
        var consumer = assigned(partition, Map.of("allow.auto.create.topics", false));
        producer.send(new ProducerRecord<>(name, "old"));
        producer.send(new ProducerRecord<>(name, "older")).get();
        producer.close();
        Clients.read(consumer, 2);

        clients.admin().deleteTopics(List.of(name)).all().get();
        topics.awaitGone(name);
        new RawPartition(wire, topics.create(name, 1, Map.of()), 0).append(Batches.of("new"));

        assertThat(Clients.readValues(consumer, 1)).containsExactly("new");
    }

    private KafkaConsumer<String, String> assigned(RawPartition partition, Map<String, ?> settings) {
        var consumer = clients.consumer(settings);
        consumer.assign(List.of(partition.topicPartition()));
        return consumer;
    }
}
