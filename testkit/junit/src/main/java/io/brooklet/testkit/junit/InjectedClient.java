package io.brooklet.testkit.junit;

import java.lang.reflect.Type;
import java.time.Duration;
import java.util.ConcurrentModificationException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.AdminClient;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;

/** A Kafka client that is injected as a test's parameter. This is the only class that links to kafka-clients. */
final class InjectedClient {
    /** Time to flush, abort a transaction, commit and leave a group. Only a fault makes a client use it all. */
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(2);

    /** Time to outlast any run of faults that chaos makes. */
    private static final Duration FINISH_TIMEOUT = Duration.ofSeconds(30);

    private static final Duration RETRY_PAUSE = Duration.ofMillis(1);

    private final Object instance;
    private final Duration closeTimeout;
    private final Consumer<Duration> closer;

    private InjectedClient(Object instance, Duration closeTimeout, Consumer<Duration> closer) {
        this.instance = instance;
        this.closeTimeout = closeTimeout;
        this.closer = closer;
    }

    /** Adds the defaults to the settings. */
    static InjectedClient open(ClientKind kind, Type type, Map<String, Object> settings) {
        return switch (kind) {
            case ADMIN -> admin(settings);
            case PRODUCER -> producer(type, settings);
            case CONSUMER -> consumer(type, settings);
        };
    }

    Object instance() {
        return instance;
    }

    /** Closes gracefully only if the broker keeps running, so that a later test could see the difference. */
    void close(boolean brokerKeepsRunning) {
        closer.accept(brokerKeepsRunning ? closeTimeout : Duration.ZERO);
    }

    /** Closes once its retries have ended, since a retry that is cut short would be a finding. */
    void finish() {
        closer.accept(closeTimeout.isZero() ? Duration.ZERO : FINISH_TIMEOUT);
    }

    private static InjectedClient admin(Map<String, Object> settings) {
        AdminClient admin = AdminClient.create(settings);
        return new InjectedClient(admin, Duration.ZERO, admin::close);
    }

    private static InjectedClient producer(Type type, Map<String, Object> settings) {
        Serializers.addTo(settings, type, "Serializer");
        var producer = new KafkaProducer<>(settings);
        return new InjectedClient(producer, CLOSE_TIMEOUT, producer::close);
    }

    /** A graceful close waits for the last fetch, which is worthwhile only if another test can reuse the group. */
    private static InjectedClient consumer(Type type, Map<String, Object> settings) {
        Serializers.addTo(settings, type, "Deserializer");
        Duration closeTimeout = settings.containsKey("group.id") ? CLOSE_TIMEOUT : Duration.ZERO;
        settings.putIfAbsent("group.id", "test-" + UUID.randomUUID());
        settings.putIfAbsent("auto.offset.reset", "earliest");
        var consumer = new KafkaConsumer<>(settings);
        return new InjectedClient(consumer, closeTimeout, limit -> closeConsumer(consumer, limit));
    }

    /** A thread that the test left polling holds the consumer until it is woken. */
    @SuppressWarnings("deprecation") // Its successor came with kafka-clients 4.1.
    private static void closeConsumer(KafkaConsumer<?, ?> consumer, Duration limit) {
        long deadlineNanos = System.nanoTime() + CLOSE_TIMEOUT.toNanos();
        while (true) {
            try {
                consumer.close(limit);
                return;
            } catch (ConcurrentModificationException e) {
                if (System.nanoTime() - deadlineNanos > 0) {
                    throw new IllegalStateException(
                            "An injected consumer is still in use by another thread: stop that before the test ends.",
                            e);
                }
                consumer.wakeup();
                LockSupport.parkNanos(RETRY_PAUSE.toNanos());
            }
        }
    }
}
