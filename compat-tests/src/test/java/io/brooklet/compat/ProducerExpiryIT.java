package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.KeyedLog;
import io.brooklet.compat.fixture.RawProducer;
import io.brooklet.compat.fixture.RawTransactionalId;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.fixture.Transactor;
import java.util.Map;
import org.apache.kafka.common.message.DescribeProducersResponseData.ProducerState;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class ProducerExpiryIT extends OwnBrokerScenario {
    private static final long EXPIRY_MS = 500;

    @Override
    Map<String, String> settings(int port) {
        return Map.of(
                "producer.id.expiration.ms",
                Long.toString(EXPIRY_MS),
                "producer.id.expiration.check.interval.ms",
                "50",
                "transactional.id.expiration.ms",
                Long.toString(EXPIRY_MS),
                "transaction.remove.expired.transaction.cleanup.interval.ms",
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

    @Test
    void anIdleTransactionalIdIsForgottenAndStartsAgainUnderANewProducerId() {
        var partition = newPartition();
        var id = newTransactionalId();
        RawProducer forgotten = id.start();

        awaitExpiry(id);

        assertThat(forgotten.add(3, partition)).containsExactly(Errors.INVALID_PRODUCER_ID_MAPPING);
        RawProducer next = id.start();
        assertThat(next.id()).isNotEqualTo(forgotten.id());
        assertThat(next.epoch()).isZero();
    }

    @Test
    void neitherAProducerNorItsTransactionalIdExpiresWhileItsTransactionIsOpen() {
        var partition = newPartition();
        var id = newTransactionalId();
        // On a slow machine the id can expire between these two requests.
        RawProducer open = eventually()
                .until(id::start, started -> started.add(3, partition).contains(Errors.NONE));
        var transactor = new Transactor(TransactionProtocol.ORIGINAL, open).write(partition, "before");
        partition.append(Batches.idempotent(newProducerId(), 0, 0, "idle"));
        var idle = newTransactionalId();
        idle.start();

        awaitExpiry(idle);
        eventually()
                .untilAsserted(() -> assertThat(partition.transactions().producers())
                        .extracting(ProducerState::producerId)
                        .containsExactly(open.id()));

        assertThat(transactor.write(partition, "after").producer().end(4, true).error())
                .isEqualTo(Errors.NONE);
        eventually()
                .untilAsserted(
                        () -> assertThat(clients.readCommitted(partition)).containsExactly("before", "idle", "after"));
    }

    private static void awaitExpiry(RawTransactionalId id) {
        eventually().untilAsserted(() -> assertError(id.describe().errorCode(), Errors.TRANSACTIONAL_ID_NOT_FOUND));
    }
}
