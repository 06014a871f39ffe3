package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.brooklet.compat.fixture.PartitionTransactions;
import io.brooklet.compat.fixture.PartitionTransactions.Marker;
import io.brooklet.compat.fixture.RawGroup.Committed;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.fixture.Transactor;
import io.brooklet.compat.fixture.Versions;
import io.brooklet.compat.harness.BrokerKind;
import org.apache.kafka.common.message.DescribeProducersResponseData.ProducerState;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** Markers that come from an operator instead of the coordinator. */
class WriteTxnMarkersIT extends TransactionScenario {
    private PartitionTransactions log;

    @BeforeEach
    void openTransaction() {
        log = newPartition().transactions();
        new Transactor(TransactionProtocol.ORIGINAL, producer).write(log.partition(), "stuck");
    }

    @ParameterizedTest
    @Versions(ApiKeys.WRITE_TXN_MARKERS)
    void everyVersionAbortsInThePartitionWithoutTellingTheCoordinator(int version) {
        assertThat(log.write(version, log.abortOf(producer).setCoordinatorEpoch(-1)))
                .isEqualTo(Errors.NONE);

        assertThat(log.markers()).containsExactly(new Marker(1, false, producer.id(), 2));
        assertThat(log.stableOffset()).isEqualTo(2);
        assertThat(log.fetch(0).abortedTransactions()).containsExactly(PartitionTransactions.aborted(producer.id(), 0));
        assertThat(transactionalId.state()).isEqualTo("Ongoing");
    }

    @Test
    void aMarkerFromAnEarlierEpochIsRefused() {
        assertThat(log.write(1, log.abortOf(producer.atEpoch(1)))).isEqualTo(Errors.INVALID_PRODUCER_EPOCH);
        assertThat(log.stableOffset()).isZero();
    }

    @Test
    void aMarkerOfTheSecondProtocolMustRaiseTheEpoch() {
        assertThat(log.write(2, log.abortOf(producer).setTransactionVersion((byte) 2)))
                .isEqualTo(Errors.INVALID_PRODUCER_EPOCH);
        assertThat(log.write(2, log.abortOf(producer.atEpoch(3)).setTransactionVersion((byte) 2)))
                .isEqualTo(Errors.NONE);
    }

    @Test
    @OneNode // A cluster does not store an operator's coordinator epoch.
    void aMarkerFromAnEarlierCoordinatorIsRefused() {
        log.write(1, log.abortOf(producer).setCoordinatorEpoch(5));

        assertThat(log.write(1, log.abortOf(producer).setCoordinatorEpoch(4)))
                .isEqualTo(Errors.TRANSACTION_COORDINATOR_FENCED);
        assertThat(log.producers()).extracting(ProducerState::coordinatorEpoch).containsExactly(5);
    }

    @Test
    void anOperatorsHigherCoordinatorEpochDoesNotLockBrookletsCoordinatorOut() {
        assumeTrue(kind == BrokerKind.BROOKLET, "Kafka's coordinator waits until its own epoch has risen as far");
        log.write(1, log.abortOf(producer).setCoordinatorEpoch(1_000_000));

        new Transactor(TransactionProtocol.ORIGINAL, producer).abort();

        assertThat(transactionalId.state()).isEqualTo("CompleteAbort");
    }

    @Test
    void aMarkerForAnotherProducerEndsNothing() {
        assertThat(log.write(1, log.abortOf(producer.withWrongId()))).isEqualTo(Errors.NONE);

        assertThat(log.stableOffset()).isZero();
    }

    @Test
    void anUnknownPartitionIsAnError() {
        assertThat(log.write(1, unknownPartition().transactions().abortOf(producer)))
                .isEqualTo(Errors.UNKNOWN_TOPIC_OR_PARTITION);
    }

    @Test
    void anAbortInTheOffsetsTopicDropsThePendingOffsets() {
        var group = newGroup();
        var offsets = new RawPartition(wire, topics.await("__consumer_offsets", 1), 0).transactions();
        new Transactor(TransactionProtocol.ORIGINAL, producer).sendOffset(group, log.partition(), 1);

        assertThat(offsets.write(1, offsets.abortOf(producer))).isEqualTo(Errors.NONE);

        assertThat(group.stable(9, log.partition())).isEqualTo(Committed.nothing(0));
    }
}
