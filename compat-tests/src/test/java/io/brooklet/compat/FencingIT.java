package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.PartitionTransactions.Marker;
import io.brooklet.compat.fixture.RawGroup.Committed;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawProducer;
import io.brooklet.compat.fixture.RawProducer.Answer;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.fixture.Transactor;
import io.brooklet.compat.harness.BrokerKind;
import java.util.List;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A producer loses its open transaction to a successor, to its own bump, or to the timeout. */
class FencingIT extends TransactionScenario {
    private static final int SHORT_TIMEOUT_MS = 200;

    @ParameterizedTest
    @EnumSource
    void aSuccessorAbortsTheOpenTransactionUnderAHigherEpoch(TransactionProtocol protocol) {
        var partition = newPartition();
        var group = newGroup();
        new Transactor(protocol, producer).write(partition, "zombie").sendOffset(group, partition, 1);

        RawProducer successor = transactionalId.start();

        assertThat(successor.id()).isEqualTo(producer.id());
        assertThat(successor.epoch()).isGreaterThan(producer.epoch());
        assertThat(partition.transactions().markers()).containsExactly(new Marker(1, false, producer.id(), 3));
        assertThat(group.stable(9, partition)).isEqualTo(Committed.nothing(0));
        new Transactor(protocol, successor).write(partition, "successor").commit();
        assertThat(clients.readCommitted(partition)).containsExactly("successor");
    }

    @Test
    void kafkaAsksASuccessorToRetryAndBrookletAnswersWhenTheAbortIsWritten() {
        var partition = newPartition();
        producer.produce(12, partition, 0);

        Answer answer = transactionalId.init(5, transactionalId.initRequest());

        if (kind == BrokerKind.KAFKA) {
            assertThat(answer).isEqualTo(Answer.refused(Errors.CONCURRENT_TRANSACTIONS));
        } else {
            assertThat(answer.error()).isEqualTo(Errors.NONE);
            assertThat(partition.transactions().stableOffset()).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFencedProducerCanDoNothingMore(TransactionProtocol protocol) {
        var partition = anyPartition();
        new Transactor(protocol, producer).write(partition, "zombie");

        transactionalId.start();

        assertCannotWrite(protocol, partition);
        assertThat(List.of(
                        producer.end(protocol.endVersion(), true),
                        producer.end(protocol.endVersion(), false),
                        producer.bump(5)))
                .containsOnly(Answer.refused(Errors.PRODUCER_FENCED));
        assertThat(transactionalId.state()).isEqualTo("Empty");
    }

    @Test
    void aProducersOwnBumpAbortsItsTransactionAndCanBeRetried() {
        var partition = newPartition();
        new Transactor(TransactionProtocol.ORIGINAL, producer).write(partition, "given up");

        RawProducer bumped = transactionalId.start(producer.bumpRequest());

        assertThat(bumped).isEqualTo(producer.atEpoch(3));
        assertThat(producer.bump(5)).isEqualTo(producer.nextEpoch());
        new Transactor(TransactionProtocol.ORIGINAL, bumped)
                .write(partition, "again")
                .commit();
        assertThat(clients.readCommitted(partition)).containsExactly("again");
    }

    @Test
    void aBumpUnderAnotherProducerIdLeavesTheTransactionOpen() {
        producer.add(anyPartition());

        assertThat(producer.withWrongId().bump(5)).isEqualTo(Answer.refused(Errors.PRODUCER_FENCED));
        assertThat(transactionalId.state()).isEqualTo("Ongoing");
    }

    @Test
    void aTransactionThatOutlastsItsTimeoutIsAbortedUnderAHigherEpoch() {
        var partition = newPartition();
        long beforeMs = System.currentTimeMillis();

        timeOut(partition);

        assertThat(partition.transactions().markers())
                .extracting(Marker::commit, Marker::producerId, Marker::epoch)
                .containsExactly(tuple(false, producer.id(), producer.epoch() + 1));
        assertThat(partition.batches().get(0).maxTimestamp()).isGreaterThanOrEqualTo(beforeMs + SHORT_TIMEOUT_MS);
    }

    @Test
    void afterATimeoutTheOriginalProtocolRecoversOnlyByABump() {
        timeOut(anyPartition());

        assertCannotWrite(TransactionProtocol.ORIGINAL, anyPartition());
        assertThat(producer.end(1, true).error()).isEqualTo(Errors.INVALID_PRODUCER_EPOCH);
        assertThat(producer.end(4, true).error()).isEqualTo(Errors.PRODUCER_FENCED);
        assertThat(producer.end(4, false).error()).isEqualTo(Errors.PRODUCER_FENCED);

        assertThat(producer.bump(5)).isEqualTo(producer.nextEpoch());
    }

    @Test
    void afterATimeoutTheSecondProtocolRecoversByAnAbort() {
        timeOut(anyPartition());

        assertCannotWrite(TransactionProtocol.V2, anyPartition());
        assertThat(producer.end(5, true)).isEqualTo(Answer.refused(Errors.INVALID_TXN_STATE));

        assertThat(producer.end(5, false)).isEqualTo(producer.nextEpoch());
    }

    @Test
    void aProducerWithNothingOpenDoesNotTimeOut() {
        var idle = newTransactionalId();
        RawProducer waiting = idle.start(idle.initRequest().setTransactionTimeoutMs(1));

        timeOut(anyPartition());

        assertThat(idle.state()).isEqualTo("Empty");
        waiting.add(anyPartition());
    }

    @Test
    void theTimeoutOfAnEarlierProducersTransactionDoesNotEndALaterOne() {
        transactionalId
                .start(transactionalId.initRequest().setTransactionTimeoutMs(SHORT_TIMEOUT_MS))
                .add(anyPartition());
        var later = transactionalId.start().add(anyPartition());

        transactionalId = newTransactionalId();
        timeOut(anyPartition());

        assertThat(later.transactionalId().state()).isEqualTo("Ongoing");
    }

    /** The transaction takes one request, so that a slow machine cannot make it time out halfway. */
    private void timeOut(RawPartition partition) {
        producer = transactionalId.start(transactionalId.initRequest().setTransactionTimeoutMs(SHORT_TIMEOUT_MS));
        producer.add(partition);
        transactionalId.awaitEnd(false);
    }

    private void assertCannotWrite(TransactionProtocol protocol, RawPartition partition) {
        assertThat(List.of(
                        producer.produce(protocol.produceVersion(), partition, 1),
                        producer.produce(protocol.produceVersion(), partition.sibling(1), 0),
                        producer.sendOffset(protocol.offsetCommitVersion(), newGroup(), partition, 1)))
                .containsOnly(Errors.INVALID_PRODUCER_EPOCH);
        assertThat(producer.add(3, partition)).containsExactly(Errors.PRODUCER_FENCED);
        assertThat(producer.addOffsets(3, newGroup())).isEqualTo(Errors.PRODUCER_FENCED);
    }
}
