package io.brooklet.testkit.junit;

import java.util.Optional;

/** The clients that can be injected. They are known by name, because kafka-clients may be absent. */
enum ClientKind {
    ADMIN,
    PRODUCER,
    CONSUMER;

    static Optional<ClientKind> of(Class<?> type) {
        return switch (type.getName()) {
            case "org.apache.kafka.clients.admin.Admin", "org.apache.kafka.clients.admin.AdminClient" ->
                Optional.of(ADMIN);
            case "org.apache.kafka.clients.producer.Producer", "org.apache.kafka.clients.producer.KafkaProducer" ->
                Optional.of(PRODUCER);
            case "org.apache.kafka.clients.consumer.Consumer", "org.apache.kafka.clients.consumer.KafkaConsumer" ->
                Optional.of(CONSUMER);
            default -> Optional.empty();
        };
    }
}
