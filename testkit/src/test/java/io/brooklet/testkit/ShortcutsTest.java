package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The waits that Brooklet removes. Each is set to outlast its test. */
class ShortcutsTest extends BrokerCase {
    private static final List<TopicPartition> ORDERS = List.of(new TopicPartition("orders", 0));

    @Test
    void aWaitingFetchEndsWhenAnotherRequestFollowsIt() {
        assertThat(waitingInFetch("fetch.min.bytes=1").endOffsets(ORDERS, Duration.ofSeconds(30)))
                .containsValue(1L);
    }

    @Test
    void aFetchThatAsksForMoreThanAByteStillWaits() {
        KafkaConsumer<String, String> consumer = waitingInFetch("fetch.min.bytes=2");

        assertThatThrownBy(() -> consumer.endOffsets(ORDERS, Duration.ofMillis(300)))
                .isInstanceOf(TimeoutException.class);
    }

    @Test
    void aStrictBrokerLetsTheFetchWait() {
        kafka = closedLater(configure(Brooklet.builder().strict()).start());
        KafkaConsumer<String, String> consumer = waitingInFetch("fetch.min.bytes=1");

        assertThatThrownBy(() -> consumer.endOffsets(ORDERS, Duration.ofMillis(300)))
                .isInstanceOf(TimeoutException.class);
    }

    @Test
    void aStreamsInstanceDoesNotWaitForTheSessionOfOneThatHasClosed(@TempDir Path state) {
        kafka.createTopic("copies", 1);
        for (int count = 1; count <= 2; count++) {
            write("orders", "tea");
            try (KafkaStreams streams = copier(state)) {
                streams.start();
                kafka.awaitRecords("copies", count);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void aConsumerOfEitherProtocolTakesTheClientShortcuts(String protocol) {
        Map<String, Object> properties = kafka.clientProperties(Map.of(
                "group.id",
                "billing",
                "group.protocol",
                protocol,
                "auto.offset.reset",
                "earliest",
                "retry.backoff.ms",
                7));
        var consumer = closedLater(new KafkaConsumer<>(properties, new StringDeserializer(), new StringDeserializer()));
        consumer.subscribe(List.of("orders"));
        write("orders", "tea");

        assertThat(poll(consumer::poll, 1)).containsExactly("tea");
        assertThat(properties).containsEntry("retry.backoff.ms", 7).containsEntry("fetch.max.wait.ms", 50);
        assertThat(properties.containsKey("heartbeat.interval.ms")).isEqualTo(protocol.equals("classic"));
    }

    @Test
    void aShareConsumerTakesThemTooAndCountedRetriesKeepTheirBackOff() {
        Map<String, Object> properties = kafka.clientProperties(Map.of("group.id", "workers", "retries", 3));

        closedLater(new KafkaShareConsumer<>(properties, new StringDeserializer(), new StringDeserializer()));
        assertThat(properties).containsKey("fetch.max.wait.ms").doesNotContainKey("retry.backoff.ms");
    }

    @Test
    void aStrictBrokerGivesNoClientShortcuts() {
        kafka = closedLater(Brooklet.builder().strict().start());

        assertThat(kafka.clientProperties(Map.of("acks", "1"))).containsOnlyKeys("bootstrap.servers", "acks");
    }

    private KafkaConsumer<String, String> waitingInFetch(String minBytes) {
        var consumer = consumer(minBytes, "fetch.max.wait.ms=300000", "request.timeout.ms=400000");
        consumer.assign(ORDERS);
        write("orders", "tea");
        poll(consumer::poll, 1); // It sends the next Fetch before it returns the record.
        return consumer;
    }

    private KafkaStreams copier(Path state) {
        var topology = new StreamsBuilder();
        topology.stream("orders", Consumed.with(Serdes.String(), Serdes.String()))
                .to("copies", Produced.with(Serdes.String(), Serdes.String()));
        var properties = new Properties();
        properties.putAll(kafka.clientProperties(Map.of("application.id", "copier", "state.dir", state.toString())));
        return new KafkaStreams(topology.build(), properties);
    }
}
