package io.brooklet.testkit;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A test with real clients that are quick to retry, and are closed before their broker. */
@Timeout(60)
abstract class ClientCase {
    static final Duration BRIEFLY = Duration.ofMillis(100);
    static final Map<String, String> COMPACTED = Map.of("cleanup.policy", "compact");

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    abstract Map<String, Object> clientProperties();

    <T extends AutoCloseable> T closedLater(T resource) {
        opened.push(resource);
        return resource;
    }

    @AfterEach
    void closeAll() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    static ConditionFactory eventually() {
        return await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(30))
                .pollInSameThread();
    }

    /** Settings are {@code name=value}. */
    KafkaProducer<String, String> producer(String... settings) {
        var producer = new KafkaProducer<>(
                properties(settings, "linger.ms=0"), new StringSerializer(), new StringSerializer());
        opened.push(() -> producer.close(Duration.ZERO));
        return producer;
    }

    /** One that has written the value in a transaction, which it has left open. */
    KafkaProducer<String, String> openTransaction(String transactionalId, String topic, String value) {
        var producer = producer("transactional.id=" + transactionalId);
        producer.initTransactions();
        producer.beginTransaction();
        send(producer, topic, value);
        return producer;
    }

    KafkaConsumer<String, String> consumer(String... settings) {
        var consumer = newConsumer(settings);
        opened.push(() -> consumer.close(CloseOptions.timeout(Duration.ZERO)));
        return consumer;
    }

    /** A member that polls and commits on a thread of its own. */
    Listener listen(String group, String topic, String... settings) {
        var all = new ArrayList<>(List.of("group.id=" + group));
        all.addAll(List.of(settings));
        var listener = new Listener(newConsumer(all.toArray(String[]::new)), topic);
        opened.push(listener);
        return listener;
    }

    KafkaShareConsumer<String, String> shareConsumer(String group, String topic, String... settings) {
        var consumer = new KafkaShareConsumer<>(
                properties(settings, "group.id=" + group, "fetch.max.wait.ms=20"),
                new StringDeserializer(),
                new StringDeserializer());
        opened.push(() -> consumer.close(Duration.ZERO));
        consumer.subscribe(List.of(topic));
        return consumer;
    }

    Admin admin(String... settings) {
        var admin = Admin.create(properties(settings));
        opened.push(() -> admin.close(Duration.ZERO));
        return admin;
    }

    static RecordMetadata send(KafkaProducer<String, String> producer, String topic, String value) {
        return send(producer, new ProducerRecord<>(topic, value));
    }

    /** Throws what the producer's callback would get. */
    static RecordMetadata send(KafkaProducer<String, String> producer, ProducerRecord<String, String> record) {
        try {
            return producer.send(record).get();
        } catch (ExecutionException e) {
            throw (RuntimeException) e.getCause();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Polls until it has at least so many values. */
    static List<String> poll(
            Function<Duration, ? extends Iterable<ConsumerRecord<String, String>>> consumer, int count) {
        var values = new ArrayList<String>();
        eventually().until(() -> {
            consumer.apply(Duration.ofMillis(20)).forEach(record -> values.add(record.value()));
            return values.size() >= count;
        });
        return values;
    }

    private KafkaConsumer<String, String> newConsumer(String... settings) {
        Map<String, Object> all =
                properties(settings, "auto.offset.reset=earliest", "enable.auto.commit=false", "fetch.max.wait.ms=20");
        if (!"consumer".equals(all.get("group.protocol"))) {
            all.putIfAbsent("heartbeat.interval.ms", "100");
        }
        return new KafkaConsumer<>(all, new StringDeserializer(), new StringDeserializer());
    }

    private Map<String, Object> properties(String[] settings, String... defaults) {
        Map<String, Object> all = clientProperties();
        all.putAll(Map.of(
                "retry.backoff.ms",
                5,
                "retry.backoff.max.ms",
                50,
                "reconnect.backoff.ms",
                5,
                "reconnect.backoff.max.ms",
                50));
        Stream.concat(Stream.of(defaults), Stream.of(settings))
                .map(setting -> setting.split("=", 2))
                .forEach(pair -> all.put(pair[0], pair[1]));
        return all;
    }
}
