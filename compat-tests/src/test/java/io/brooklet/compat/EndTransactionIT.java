package io.brooklet.compat;

import static io.brooklet.compat.fixture.Names.unique;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.PartitionTransactions.Marker;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawProducer;
import io.brooklet.compat.fixture.RawProducer.Answer;
import io.brooklet.compat.fixture.TransactionProtocol;
import io.brooklet.compat.fixture.Transactor;
import io.brooklet.compat.fixture.Versions;
import io.brooklet.compat.harness.BrokerKind;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** EndTxn in each state of a transaction, and the markers that it writes. */
class EndTransactionIT extends TransactionScenario {
    @ParameterizedTest
    @Versions(ApiKeys.END_TXN)
    void everyVersionPutsOneMarkerInEachPartitionWrittenOrNot(int version) {
        var written = new RawPartition(wire, topics.create(3), 0);
        producer.add(written).add(written.sibling(1)).produce(11, written, 0);
        int step = version < 5 ? 0 : 1;

        producer.finish(version, true).add(written).finish(version, false);

        var id = producer.id();
        assertThat(written.transactions().markers())
                .containsExactly(new Marker(1, true, id, 2 + step), new Marker(2, false, id, 2 + 2 * step));
        assertThat(written.sibling(1).transactions().markers()).containsExactly(new Marker(0, true, id, 2 + step));
        assertThat(written.sibling(2).endOffset()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"true, 00000001", "false, 00000000"})
    void aMarkerIsAControlBatchOfOneRecordAtTheBrokersTime(boolean commit, String key) {
        var partition = newPartition();
        long beforeMs = System.currentTimeMillis();

        producer.add(partition).finish(4, commit);

        RecordBatch batch = partition.batches().get(0);
        assertThat(List.of(batch.isControlBatch(), batch.isTransactional())).containsOnly(true);
        assertThat(batch.baseSequence()).isEqualTo(RecordBatch.NO_SEQUENCE);
        assertThat(batch.partitionLeaderEpoch())
                .isEqualTo(leaderEpochOf(partition.topic().name()));
        assertThat(batch.maxTimestamp()).isBetween(beforeMs, System.currentTimeMillis());
        // The value is a version and the coordinator's epoch.
        assertThat(batch)
                .extracting(record -> hex(record.key()), record -> hex(record.value()), record -> record.timestamp())
                .containsExactly(
                        tuple(key, "0000%08x".formatted(leaderEpochOf("__transaction_state")), batch.maxTimestamp()));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # state,        commit,            abort
            Empty,          INVALID_TXN_STATE, INVALID_TXN_STATE
            CompleteCommit, NONE,              INVALID_TXN_STATE
            CompleteAbort,  INVALID_TXN_STATE, NONE
            """)
    void theOriginalProtocolAcceptsOnlyARepeatWhenNothingIsOpen(String state, Errors commit, Errors abort) {
        reach(state, 4);

        assertThat(producer.end(4, true).error()).isEqualTo(commit);
        assertThat(producer.end(4, false).error()).isEqualTo(abort);
        assertThat(transactionalId.state()).isEqualTo(state);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRepeatInVersionFiveGetsTheSameEpochAndWritesNoSecondMarker(boolean commit) {
        var partition = newPartition();
        assertThat(producer.add(partition).end(5, commit)).isEqualTo(producer.nextEpoch());
        transactionalId.awaitEnd(commit);

        assertThat(producer.end(5, commit)).isEqualTo(producer.nextEpoch());
        assertThat(producer.end(5, !commit)).isEqualTo(Answer.refused(Errors.INVALID_TXN_STATE));
        assertThat(partition.endOffset()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Empty", "CompleteCommit", "CompleteAbort"})
    void withNothingOpenVersionFiveRefusesACommitAndAnAbortRaisesTheEpoch(String state) {
        RawProducer current = reach(state, 5);

        assertThat(current.end(5, true)).isEqualTo(Answer.refused(Errors.INVALID_TXN_STATE));
        assertThat(current.end(5, false)).isEqualTo(current.nextEpoch());
        transactionalId.awaitEnd(false);
        assertThat(current.end(5, false)).as("a repeat").isEqualTo(current.nextEpoch());
    }

    @Test
    void aDelayedEndInVersionFiveCannotEndTheNextTransaction() {
        producer.add(anyPartition()).finish(5, true).add(anyPartition());

        assertThat(producer.end(5, true)).isEqualTo(Answer.refused(Errors.PRODUCER_FENCED));
        assertThat(transactionalId.state()).isEqualTo("Ongoing");
    }

    @Test
    void onlyTheLastTransactionsEndCanBeRepeated() {
        producer.add(anyPartition()).finish(5, true).add(anyPartition()).finish(5, true);

        assertThat(producer.end(5, true)).isEqualTo(Answer.refused(Errors.PRODUCER_FENCED));
    }

    @ParameterizedTest
    @Versions(ApiKeys.END_TXN)
    void onlyTheCurrentProducerMayEndATransaction(int version) {
        producer.add(anyPartition());

        assertThat(List.of(
                        producer.atEpoch(1),
                        producer.atEpoch(3),
                        producer.withWrongId(),
                        producer.named(unique("unknown")),
                        producer.named("")))
                .extracting(impostor -> impostor.end(version, true))
                .containsExactly(
                        Answer.refused(fenced(version, 2)),
                        Answer.refused(fenced(version, 2)),
                        Answer.refused(Errors.INVALID_PRODUCER_ID_MAPPING),
                        Answer.refused(Errors.INVALID_PRODUCER_ID_MAPPING),
                        Answer.refused(Errors.INVALID_REQUEST));
        assertThat(transactionalId.state()).isEqualTo("Ongoing");
    }

    @Test
    void aTransactionCommitsThoughOneOfItsTopicsWasDeleted() throws Exception {
        var kept = newPartition();
        var deleted = newPartition();
        var transactor = new Transactor(TransactionProtocol.V2, producer)
                .write(deleted, "a")
                .write(kept, "b");
        clients.admin().deleteTopics(List.of(deleted.topic().name())).all().get();
        topics.awaitGone(deleted.topic().name());

        transactor.commit();

        assertThat(clients.readCommitted(kept)).containsExactly("b");
    }

    /** Kafka replies first and then writes the markers, and asks whoever comes in between to retry. */
    @ParameterizedTest
    @EnumSource
    void onlyKafkaMakesAProducerWaitBetweenTransactions(TransactionProtocol protocol) {
        var partition = newPartition();
        List<Errors> replies = new ArrayList<>();

        for (int round = 1; round <= 20; round++) {
            eventually().until(() -> {
                replies.addAll(producer.add(3, partition));
                return replies.get(replies.size() - 1) == Errors.NONE;
            });
            assertThat(producer.end(protocol.endVersion(), true).error()).isEqualTo(Errors.NONE);
            producer = producer.atEpoch(protocol.epochAfter(producer.epoch()));
            if (kind == BrokerKind.BROOKLET) {
                assertThat(partition.endOffset()).as("markers").isEqualTo(round);
            }
        }

        assertThat(replies)
                .isSubsetOf(
                        kind == BrokerKind.KAFKA
                                ? List.of(Errors.NONE, Errors.CONCURRENT_TRANSACTIONS)
                                : List.of(Errors.NONE));
    }

    private RawProducer reach(String state, int version) {
        return state.equals("Empty")
                ? producer
                : producer.add(anyPartition()).finish(version, state.equals("CompleteCommit"));
    }

    private static String hex(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
