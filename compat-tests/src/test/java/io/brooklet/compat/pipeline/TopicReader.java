package io.brooklet.compat.pipeline;

import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Clients;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Follows every partition of a topic from its start, and remembers the values. */
public final class TopicReader {
    private final KafkaConsumer<String, String> consumer;
    private final List<String> values = new ArrayList<>();

    private TopicReader(Clients clients, String topic, String isolationLevel) {
        consumer = clients.consumer(Map.of("isolation.level", isolationLevel));
        consumer.assign(consumer.partitionsFor(topic).stream()
                .map(partition -> new TopicPartition(topic, partition.partition()))
                .toList());
    }

    public static TopicReader committed(Clients clients, String topic) {
        return new TopicReader(clients, topic, "read_committed");
    }

    /** Also sees the records of open and aborted transactions. */
    public static TopicReader uncommitted(Clients clients, String topic) {
        return new TopicReader(clients, topic, "read_uncommitted");
    }

    /** Reads to the topic's present end, and returns every value so far. */
    public List<String> values() {
        Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
        eventually().untilAsserted(() -> {
            consumer.poll(Duration.ofMillis(10)).forEach(record -> values.add(record.value()));
            ends.forEach((partition, end) -> assertThat(consumer.position(partition))
                    .as("position in %s", partition)
                    .isGreaterThanOrEqualTo(end));
        });
        return List.copyOf(values);
    }
}
