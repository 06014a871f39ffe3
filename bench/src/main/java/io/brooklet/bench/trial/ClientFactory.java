package io.brooklet.bench.trial;

import io.brooklet.compat.harness.BrokerProcess;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Java clients for one broker, with default settings unless told otherwise. The caller closes them. */
public record ClientFactory(BrokerProcess broker) {
    public Admin admin() {
        return Admin.create(with(Map.of()));
    }

    public KafkaProducer<byte[], byte[]> producer(Map<String, ?> settings) {
        return new KafkaProducer<>(with(settings), new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** A consumer that starts from the earliest offset and commits only when told to. */
    public KafkaConsumer<byte[], byte[]> consumer(Map<String, ?> settings) {
        Map<String, Object> all = with(settings);
        all.put("auto.offset.reset", "earliest");
        all.put("enable.auto.commit", false);
        return new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    /** Creates a topic, waits until its partitions are served, and returns them. */
    public List<TopicPartition> createTopic(String name, int partitions) throws Exception {
        return createTopic(name, partitions, Map.of());
    }

    public List<TopicPartition> createTopic(String name, int partitions, Map<String, String> settings)
            throws Exception {
        try (Admin admin = admin()) {
            admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(settings)))
                    .all()
                    .get();
        }
        Counts.require("records in a new topic", 0, Counts.stored(this, name, partitions));
        return IntStream.range(0, partitions)
                .mapToObj(index -> new TopicPartition(name, index))
                .toList();
    }

    /** What a typical integration test does, from creating its clients to closing them. */
    public void runOneTest(String name) throws Exception {
        try (var producer = producer(Map.of())) {
            producer.send(new ProducerRecord<>(name, new byte[100])).get();
        }
        try (var consumer = consumer(Map.of("group.id", name))) {
            consumer.subscribe(List.of(name));
            Counts.read(consumer, 1, 100);
            consumer.commitSync();
        }
    }

    private Map<String, Object> with(Map<String, ?> settings) {
        Map<String, Object> all = new HashMap<>(settings);
        all.putIfAbsent("bootstrap.servers", broker.address());
        return all;
    }
}
