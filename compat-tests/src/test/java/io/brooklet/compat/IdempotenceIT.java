package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.Versions;
import io.brooklet.compat.harness.BrokerKind;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

class IdempotenceIT extends Scenario {
    private RawPartition partition;
    private long producer;

    @BeforeEach
    void createPartitionAndProducer() {
        partition = newPartition();
        producer = newProducerId();
    }

    @ParameterizedTest
    @Versions(ApiKeys.INIT_PRODUCER_ID)
    void everyVersionIssuesANewProducerIdAtEpochZero(int version) {
        var reply = wire.call(
                new InitProducerIdRequestData().setTransactionalId(null), version, InitProducerIdResponseData.class);

        assertError(reply.errorCode(), Errors.NONE);
        assertThat(reply.producerId()).isNotNegative().isNotEqualTo(producer);
        assertThat(reply.producerEpoch()).isZero();
        assertThat(partition.append(Batches.idempotent(reply.producerId(), 0, 0, "a")))
                .isZero();
    }

    @Test
    void aProducerThatPresentsItsOldIdGetsANewOne() {
        var reply = wire.call(
                new InitProducerIdRequestData()
                        .setTransactionalId(null)
                        .setProducerId(producer)
                        .setProducerEpoch((short) 0),
                5,
                InitProducerIdResponseData.class);

        assertThat(reply.producerId()).isNotNegative().isNotEqualTo(producer);
        assertThat(reply.producerEpoch()).isZero();
    }

    @Test
    void theLastFiveBatchesCanBeRetriedAndKeepTheirOffsets() {
        for (int i = 0; i < 6; i++) {
            partition.append(batch(0, 2 * i, "a", "b"));
        }

        for (int i = 1; i < 6; i++) {
            assertThat(partition.append(batch(0, 2 * i, "a", "b"))).isEqualTo(2 * i);
        }

        assertRefused(batch(0, 0, "a", "b"), Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
        assertThat(partition.endOffset()).isEqualTo(12);
    }

    @Test
    void aRetryMustMatchBothEndsOfTheBatch() {
        partition.append(batch(0, 0, "a", "b"));

        assertRefused(batch(0, 0, "a"), Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
        assertRefused(batch(0, 1, "b"), Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
    }

    @Test
    void aGapInTheSequenceIsRefusedUntilItIsFilled() {
        partition.append(batch(0, 0, "a"));

        assertRefused(batch(0, 2, "c"), Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
        partition.append(batch(0, 1, "b"));
        partition.append(batch(0, 2, "c"));

        assertThat(partition.values()).containsExactly("a", "b", "c");
    }

    @Test
    void aHigherEpochStartsAtSequenceZeroAndFencesTheOldOne() {
        partition.append(batch(0, 0, "a"));

        assertRefused(batch(1, 1, "b"), Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
        assertThat(partition.append(batch(1, 0, "b"))).isEqualTo(1);
        assertRefused(batch(0, 1, "c"), Errors.INVALID_PRODUCER_EPOCH);
        assertRefused(batch(0, 0, "a"), Errors.INVALID_PRODUCER_EPOCH);
    }

    @Test
    void anUnknownProducerMayStartAtAnySequence() {
        partition.append(Batches.of("someone else's"));

        assertThat(partition.append(batch(3, 41, "a"))).isEqualTo(1);
        assertThat(partition.append(batch(3, 42, "b"))).isEqualTo(2);
    }

    @Test
    void anUnknownProducerMayStartAtAnySequenceOnAnEmptyPartitionToo() {
        assertThat(partition.append(batch(0, 5, "a"))).isZero();
    }

    /** A client splits a batch that is too large, and sends its records again with the same sequence numbers. */
    @Test
    void aBatchDoesNotOvertakeARefusedFirstOneOnBrooklet() {
        assertRefused(batch(0, 0, "x".repeat(600_000), "y".repeat(600_000)), Errors.MESSAGE_TOO_LARGE);

        var behind = partition.produce(batch(0, 2, "c"));

        if (kind == BrokerKind.KAFKA) {
            assertError(behind.errorCode(), Errors.NONE);
            return;
        }
        assertError(behind.errorCode(), Errors.NOT_LEADER_OR_FOLLOWER);
        assertRefused(batch(0, 3, "d"), Errors.NOT_LEADER_OR_FOLLOWER);
        partition.append(batch(0, 0, "a", "b"));
        partition.append(batch(0, 2, "c"));
        assertThat(partition.values()).containsExactly("a", "b", "c");
    }

    @Test
    void aClientThatGivesUpARefusedBatchCanGoOn() {
        assertRefused(batch(0, 0, "x".repeat(1_100_000)), Errors.MESSAGE_TOO_LARGE);

        partition.produce(batch(0, 1, "b"));

        assertThat(partition.append(batch(0, 1, "b"))).isZero();
    }

    @Test
    void theSequenceWrapsToZero() {
        partition.append(Batches.of("someone else's"));
        partition.append(batch(0, Integer.MAX_VALUE - 1, "a", "b"));

        assertThat(partition.append(batch(0, 0, "c"))).isEqualTo(3);
    }

    @Test
    void theSequenceMayWrapInsideABatch() {
        partition.append(Batches.of("someone else's"));
        partition.append(batch(0, Integer.MAX_VALUE, "a", "b"));

        assertThat(partition.append(batch(0, Integer.MAX_VALUE, "a", "b"))).isEqualTo(1);
        assertThat(partition.append(batch(0, 1, "c"))).isEqualTo(3);
    }

    @Test
    void sequencesAreKeptPerProducerAndPartition() {
        var other = newPartition();
        partition.append(batch(0, 0, "a"));

        partition.append(Batches.idempotent(newProducerId(), 0, 0, "b"));
        other.append(batch(0, 0, "c"));

        assertThat(partition.values()).containsExactly("a", "b");
        assertThat(other.values()).containsExactly("c");
    }

    private MemoryRecords batch(int epoch, int sequence, String... values) {
        return Batches.idempotent(producer, epoch, sequence, values);
    }

    private void assertRefused(MemoryRecords batch, Errors expected) {
        long end = partition.endOffset();
        var reply = partition.produce(batch);
        assertError(reply.errorCode(), expected);
        assertThat(reply.baseOffset()).isEqualTo(-1);
        assertThat(partition.endOffset()).isEqualTo(end);
    }
}
