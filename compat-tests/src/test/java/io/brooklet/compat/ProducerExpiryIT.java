package io.brooklet.compat;

import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.KeyedLog;
import java.util.Map;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.Test;

class ProducerExpiryIT extends OwnBrokerScenario {
    private static final long EXPIRY_MS = 500;

    @Override
    Map<String, String> settings(int port) {
        return Map.of(
                "producer.id.expiration.ms",
                Long.toString(EXPIRY_MS),
                "producer.id.expiration.check.interval.ms",
                "50");
    }

    @Test
    void anIdleProducerIsForgottenSoItsRetryIsStoredAgain() {
        long producer = newProducerId();
        var log = new KeyedLog(newPartition());
        long writtenMs = System.currentTimeMillis();
        MemoryRecords batch = log.at(writtenMs).idempotent(producer, 0, "a=1");
        log.partition().append(batch);

        eventually()
                .untilAsserted(() -> assertThat(log.partition().append(batch)).isEqualTo(1));

        assertThat(System.currentTimeMillis() - writtenMs).isGreaterThanOrEqualTo(EXPIRY_MS);
        assertThat(log.read()).containsExactly("0:a=1", "1:a=1");
    }

    @Test
    void aForgottenProducerMayGoOnFromAnySequence() {
        long producer = newProducerId();
        var log = new KeyedLog(newPartition()).at(System.currentTimeMillis());
        log.partition().append(log.idempotent(producer, 0, "a=1"));

        eventually().untilAsserted(() -> log.partition().append(log.idempotent(producer, 7, "a=8")));

        assertThat(log.read()).containsExactly("0:a=1", "1:a=8");
    }
}
