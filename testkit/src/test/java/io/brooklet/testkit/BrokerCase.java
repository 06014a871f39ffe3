package io.brooklet.testkit;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** A test with a broker of its own. */
abstract class BrokerCase extends ClientCase {
    Brooklet kafka;

    @BeforeEach
    void startBroker() {
        kafka = closedLater(configure(Brooklet.builder()).start());
    }

    BrookletBuilder configure(BrookletBuilder builder) {
        return builder.topic("orders", 1);
    }

    void write(String topic, String... values) {
        kafka.write(
                topic,
                Stream.of(values).map(value -> KafkaRecord.of(null, value)).toList());
    }

    List<String> values(String topic) {
        return kafka.read(topic).stream().map(KafkaRecord::value).toList();
    }

    @Override
    Map<String, Object> clientProperties() {
        return kafka.clientProperties();
    }
}
