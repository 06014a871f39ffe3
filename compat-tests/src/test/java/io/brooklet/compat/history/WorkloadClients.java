package io.brooklet.compat.history;

import static io.brooklet.compat.fixture.Names.unique;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.LongDeserializer;
import org.apache.kafka.common.serialization.LongSerializer;

/** One run's topics and group, and clients for them that retry at once. The caller closes the clients. */
record WorkloadClients(String address, String name) {
    /** Tells the workload's connections from those that Kafka makes to itself. */
    static final String CLIENT_PREFIX = "history-";

    /** Less than a restart takes, so that a kill leaves outcomes unknown. */
    static final Duration CALL_LIMIT = Duration.ofMillis(250);

    private static final int INPUTS = 3;
    private static final int OUTPUTS = 2;
    private static final String SEGMENT_MS = "700";

    /** Creates topics. */
    interface Topics {
        void create(String name, int partitions, Map<String, String> settings);
    }

    /** No two records share a key, so compaction may remove only aborted records and spent markers. */
    static WorkloadClients create(String address, Topics topics) {
        WorkloadClients clients = new WorkloadClients(address, unique("run"));
        topics.create(clients.inputTopic(), INPUTS, Map.of("segment.ms", SEGMENT_MS));
        topics.create(
                clients.outputTopic(),
                OUTPUTS,
                Map.of(
                        "segment.ms", SEGMENT_MS,
                        "cleanup.policy", "compact",
                        "min.cleanable.dirty.ratio", "0.05",
                        "delete.retention.ms", "1000"));
        return clients;
    }

    String inputTopic() {
        return name + "-in";
    }

    private String outputTopic() {
        return name + "-out";
    }

    /** For a writer without transactions. The checker does not read it, and its first send creates it. */
    TopicPartition plainPartition() {
        return new TopicPartition(name + "-plain", 0);
    }

    String group() {
        return name + "-copiers";
    }

    List<TopicPartition> outputs() {
        return partitionsOf(outputTopic(), OUTPUTS).toList();
    }

    List<TopicPartition> partitions() {
        return Stream.concat(partitionsOf(inputTopic(), INPUTS), outputs().stream())
                .toList();
    }

    private static Stream<TopicPartition> partitionsOf(String topic, int count) {
        return IntStream.range(0, count).mapToObj(index -> new TopicPartition(topic, index));
    }

    KafkaProducer<Long, Long> producer(String client, String transactionalId, Duration transactionTimeout) {
        Map<String, Object> settings = settings(client);
        settings.put("transactional.id", transactionalId);
        settings.put("transaction.timeout.ms", (int) transactionTimeout.toMillis());
        settings.put("max.block.ms", CALL_LIMIT.toMillis());
        settings.put("linger.ms", 1);
        // Room for two or three records, so that a partition has several batches in flight.
        settings.put("batch.size", 140);
        return new KafkaProducer<>(settings, new LongSerializer(), new LongSerializer());
    }

    KafkaProducer<Long, Long> idempotentProducer(String client) {
        Map<String, Object> settings = settings(client);
        settings.put("delivery.timeout.ms", Integer.MAX_VALUE);
        settings.put("linger.ms", 20);
        settings.put("batch.size", 200);
        return new KafkaProducer<>(settings, new LongSerializer(), new LongSerializer());
    }

    KafkaConsumer<Long, Long> consumer(String client, Map<String, ?> more) {
        Map<String, Object> settings = settings(client);
        settings.put("isolation.level", "read_committed");
        settings.put("enable.auto.commit", false);
        settings.put("auto.offset.reset", "none");
        settings.put("fetch.max.wait.ms", 50);
        settings.putAll(more);
        return new KafkaConsumer<>(settings, new LongDeserializer(), new LongDeserializer());
    }

    Admin admin(String client) {
        return Admin.create(settings(client));
    }

    private Map<String, Object> settings(String client) {
        return new HashMap<>(Map.of(
                "bootstrap.servers",
                address,
                "client.id",
                CLIENT_PREFIX + client,
                "retry.backoff.ms",
                10,
                "retry.backoff.max.ms",
                100,
                "reconnect.backoff.ms",
                10,
                "reconnect.backoff.max.ms",
                100,
                "metadata.recovery.strategy",
                "none",
                "enable.metrics.push",
                false,
                "metric.reporters",
                ""));
    }
}
