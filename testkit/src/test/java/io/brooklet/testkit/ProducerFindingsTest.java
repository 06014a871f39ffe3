package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProducerFindingsTest extends BrokerCase {
    private static final String NOT_IDEMPOTENT = "enable.idempotence=false";

    @ParameterizedTest
    @ValueSource(strings = {"none", "snappy"})
    void aRetryAfterALostReplyIsADuplicateWithoutIdempotence(String codec) {
        var producer = producer(NOT_IDEMPOTENT, "client.id=shop", "compression.type=" + codec);
        send(producer, "orders", "tea");
        kafka.inject(Fault.loseReply().api("Produce").times(1));

        send(producer, "orders", "cake");

        assertThat(kafka.findings())
                .extracting(
                        Finding::kind,
                        Finding::clientId,
                        Finding::topic,
                        Finding::partition,
                        Finding::offsets,
                        Finding::count)
                .containsExactly(tuple("duplicate-write", "shop", "orders", 0, List.of(1L, 2L), 1L));
        assertThatThrownBy(kafka::assertNoFindings)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("enable.idempotence=true");
        kafka.reset();
        assertThat(kafka.findings()).isEmpty();
    }

    @Test
    void aWriteThatIsAppliedAfterItsRetryIsADuplicate() {
        var producer = producer(NOT_IDEMPOTENT, "request.timeout.ms=300");
        kafka.inject(Fault.delay(Duration.ofSeconds(1)).api("Produce").times(1));

        send(producer, "orders", "tea");

        eventually()
                .untilAsserted(() ->
                        assertThat(kafka.findings()).extracting(Finding::kind).containsOnly("duplicate-write"));
    }

    @Test
    void anIdempotentRetryAndEqualRecordsAreNoMistake() {
        var idempotent = producer();
        kafka.inject(Fault.loseReply().api("Produce").times(1));
        kafka.inject(Fault.error("NOT_ENOUGH_REPLICAS").api("Produce").times(1));
        var plain = producer(NOT_IDEMPOTENT);

        for (var producer : List.of(idempotent, idempotent, plain, plain)) {
            send(producer, new ProducerRecord<>("orders", 0, 1L, "ada", "tea"));
        }
        idempotent.close();
        plain.close();

        assertThat(values("orders")).hasSize(4);
        assertThat(kafka.findings()).isEmpty();
        assertThat(kafka.suspicions()).isEmpty();
    }

    @Test
    void equalContentsWithAnotherTimestampAreOnlyASuspicion() {
        var producer = producer(NOT_IDEMPOTENT, "retries=0");
        kafka.inject(Fault.loseReply().api("Produce").times(1));
        assertThatThrownBy(() -> send(producer, new ProducerRecord<>("orders", 0, 1L, null, "ping")))
                .isInstanceOf(KafkaException.class);

        send(producer, new ProducerRecord<>("orders", 0, 2L, null, "ping"));

        assertThat(kafka.findings()).isEmpty();
        assertThat(kafka.suspicions()).extracting(Finding::kind).containsExactly("duplicate-write");
    }

    @Test
    void aRetryThatALaterBatchOvertookIsReordered() throws Exception {
        var producer = producer(NOT_IDEMPOTENT, "batch.size=0");
        // The first write is held up, so that the other two are in flight together behind it.
        kafka.inject(Fault.delay(Duration.ofMillis(500)).api("Produce").times(1));
        kafka.inject(Fault.error("NOT_ENOUGH_REPLICAS").api("Produce").times(1));

        Stream.of("first", "second", "third")
                .forEach(value -> producer.send(new ProducerRecord<>("orders", "key".repeat(100), value)));
        producer.close();

        assertThat(values("orders")).containsExactly("first", "third", "second");
        assertThat(kafka.findings())
                .extracting(Finding::kind, Finding::offsets)
                .containsExactly(tuple("reordered-write", List.of(2L, 1L)));
    }

    @Test
    void aRefusedBatchIsLostOnceItsProducerHasClosed() {
        var producer = producer(NOT_IDEMPOTENT, "retries=0");
        kafka.inject(Fault.error("NOT_ENOUGH_REPLICAS").api("Produce").times(1));
        producer.send(new ProducerRecord<>("orders", "tea"));
        producer.flush();
        assertThat(kafka.findings()).isEmpty();
        assertThat(kafka.suspicions()).extracting(Finding::kind).containsExactly("lost-write");

        producer.close();

        eventually()
                .untilAsserted(() -> assertThat(kafka.findings())
                        .singleElement()
                        .asString()
                        .contains("lost-write", "NOT_ENOUGH_REPLICAS"));
    }

    @Test
    void aBatchThatNoRetryCouldStoreIsOnlySuspected() {
        kafka.createTopic("small", 1, Map.of("max.message.bytes", 100));
        try (var producer = producer()) {
            assertThatThrownBy(() -> send(producer, "small", "tea".repeat(100))).isInstanceOf(KafkaException.class);
        }

        assertThat(kafka.findings()).isEmpty();
        assertThat(kafka.suspicions()).singleElement().asString().contains("lost-write", "MESSAGE_TOO_LARGE");
    }

    @Test
    void anAcknowledgedRecordThatTheNextLeaderLacksIsLost() {
        kafka = closedLater(Brooklet.builder().brokers(3).topic("orders", 1).start());
        Brokers brokers = kafka.brokers();
        var producer = producer(NOT_IDEMPOTENT, "acks=1");
        send(producer, "orders", "replicated");
        brokers.rollingRestart();
        brokers.nodeIds().forEach(brokers::holdFollower);
        send(producer, "orders", "tea");
        assertThat(kafka.findings()).isEmpty();

        brokers.crash(brokers.leaderOf("orders", 0));

        assertThat(kafka.findings())
                .extracting(Finding::kind, Finding::offsets)
                .containsExactly(tuple("lost-write", List.of(1L, 1L)));
    }

    @Test
    void aKeyInTwoPartitionsIsSplitUnlessTheTopicIsStreams() {
        var producer = producer();
        for (String topic : List.of("prices", "app-store-changelog")) {
            kafka.createTopic(topic, 2);
            for (int partition = 0; partition < 2; partition++) {
                send(producer, new ProducerRecord<>(topic, partition, "tea", "2"));
                send(producer, new ProducerRecord<>(topic, partition, null, "3"));
            }
        }

        assertThat(kafka.findings())
                .extracting(Finding::kind, Finding::topic, Finding::count)
                .containsExactly(tuple("split-key", "prices", 1L));
    }

    @Test
    void twentyConnectionsWithOneRecordEachAreAClientPerRecord() {
        for (int i = 0; i < 20; i++) {
            assertThat(kafka.findings()).isEmpty();
            try (var producer = producer()) {
                send(producer, "orders", "tea " + i);
            }
        }

        assertThat(kafka.findings()).extracting(Finding::kind).containsExactly("client-per-record");
    }
}
