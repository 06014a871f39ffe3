package io.brooklet.compat.matrix.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** The steps that need a producer or a consumer. */
final class RecordCalls {
    private RecordCalls() {}

    static List<?> produce(Step step) throws Exception {
        try (var producer = newProducer(step)) {
            for (String value : step.values()) {
                var record = new ProducerRecord<>(step.get("topic"), step.get("key"), value);
                if (step.has("trace")) {
                    record.headers().add("trace", step.get("trace").getBytes(UTF_8));
                }
                producer.send(record).get();
            }
        }
        return List.of();
    }

    static List<?> transact(Step step) throws Exception {
        try (var producer = newProducer(step)) {
            producer.initTransactions();
            long offset = 1;
            for (String value : step.values()) {
                producer.beginTransaction();
                producer.send(new ProducerRecord<>(step.get("topic"), step.get("key"), value))
                        .get();
                var offsets = Map.of(new TopicPartition(step.get("source"), 0), new OffsetAndMetadata(offset));
                if (Release.isAtLeast(2, 5)) {
                    producer.sendOffsetsToTransaction(offsets, metadataOfGroup(step));
                } else {
                    KafkaProducer.class
                            .getMethod("sendOffsetsToTransaction", Map.class, String.class)
                            .invoke(producer, offsets, step.get("group"));
                }
                if (value.equals("aborted")) {
                    producer.abortTransaction();
                } else {
                    producer.commitTransaction();
                    offset++;
                }
            }
        }
        return List.of();
    }

    static List<String> consume(Step step) throws Exception {
        try (var consumer = newConsumer(step)) {
            consumer.assign(List.of(new TopicPartition(step.get("topic"), 0)));
            return read(consumer, step);
        }
    }

    static List<String> join(Step step) throws Exception {
        try (var consumer = newConsumer(step)) {
            consumer.subscribe(List.of(step.get("topic")));
            List<String> records = read(consumer, step);
            consumer.commitSync();
            return records;
        }
    }

    static List<Long> lookup(Step step) {
        try (var consumer = newConsumer(step)) {
            var partition = new TopicPartition(step.get("topic"), 0);
            var found = consumer.offsetsForTimes(Map.of(partition, Long.parseLong(step.get("time"))));
            return List.of(found.get(partition).offset());
        }
    }

    private static ConsumerGroupMetadata metadataOfGroup(Step step) {
        try (var consumer = newConsumer(step)) {
            return consumer.groupMetadata();
        }
    }

    private static List<String> read(KafkaConsumer<String, String> consumer, Step step) throws Exception {
        List<String> records = new ArrayList<>();
        Instant deadline = Instant.now().plusSeconds(30);
        while (records.size() < step.number("count") && Instant.now().isBefore(deadline)) {
            ConsumerRecords<?, ?> polled = Release.isAtLeast(2, 0)
                    ? consumer.poll(Duration.ofMillis(100))
                    : (ConsumerRecords<?, ?>)
                            KafkaConsumer.class.getMethod("poll", long.class).invoke(consumer, 100L);
            polled.forEach(record -> records.add(show(record)));
        }
        return records;
    }

    private static String show(ConsumerRecord<?, ?> record) {
        var headers = new StringJoiner(",");
        if (Release.isAtLeast(0, 11)) {
            for (Header header : record.headers()) {
                headers.add(header.key() + "=" + new String(header.value(), UTF_8));
            }
        }
        Object key = record.key() == null ? "" : record.key();
        return "%d|%d|%s|%s|%s".formatted(record.partition(), record.offset(), key, record.value(), headers);
    }

    private static KafkaProducer<String, String> newProducer(Step step) {
        return new KafkaProducer<>(step.settings(), new StringSerializer(), new StringSerializer());
    }

    private static KafkaConsumer<String, String> newConsumer(Step step) {
        Map<String, Object> settings = step.settings();
        settings.put("group.id", step.get("group"));
        settings.putAll(Map.of("auto.offset.reset", "earliest", "enable.auto.commit", false, "fetch.max.wait.ms", 20));
        return new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    }
}
