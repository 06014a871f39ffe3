package io.brooklet.compat;

import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawProducer;
import io.brooklet.compat.fixture.RawTransactionalId;
import io.brooklet.compat.fixture.Topic;
import io.brooklet.compat.harness.BrokerKind;
import java.util.EnumMap;
import java.util.Map;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;

/** The base of scenarios that move one transactional producer by hand. */
abstract class TransactionScenario extends Scenario {
    private static final Map<BrokerKind, Topic> SHARED_TOPICS = new EnumMap<>(BrokerKind.class);

    RawTransactionalId transactionalId;

    /** At epoch 2, so that there are earlier epochs to try. */
    RawProducer producer;

    @BeforeEach
    final void startProducer() {
        transactionalId = newTransactionalId();
        transactionalId.start();
        transactionalId.start();
        producer = transactionalId.start();
    }

    /** One of two partitions that tests share when they do not read them, as Kafka is slow to create a topic. */
    final RawPartition anyPartition() {
        return new RawPartition(wire, SHARED_TOPICS.computeIfAbsent(kind, unused -> topics.create(2)), 0);
    }

    final RawPartition unknownPartition() {
        return new RawPartition(wire, Topic.unknown(), 0);
    }

    /** What a fenced producer is told by an API that learnt of PRODUCER_FENCED in some version. */
    static Errors fenced(int version, int firstWithProducerFenced) {
        return version < firstWithProducerFenced ? Errors.INVALID_PRODUCER_EPOCH : Errors.PRODUCER_FENCED;
    }
}
